package dev.yonder.objects.jdk;

import dev.yonder.protocol.Expect;
import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import java.awt.geom.AffineTransform;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The forms of colours, strokes and fonts, which cannot change. Each header is a name, numbers, and a font's name. */
final class StyleForms {
    private StyleForms() {}

    /** Returns null for a style that its numbers do not give again. Any other object needs only its class's name. */
    static @Nullable List<?> headerOf(Object object) {
        String name = object.getClass().getName();
        DoubleStream numbers = numbersOf(object);
        if (numbers == null) {
            return List.of(name);
        }
        List<?> header = List.of(name, numbers.boxed().toList(), object instanceof Font font ? font.getName() : "");
        Object copy = Objects.requireNonNull(open(name, header)).create(new Void[0]);
        // Neither equals looks at a colour's space, or at whether a font came from a file.
        boolean isExact = copy.equals(object)
                && !(object instanceof Color color && !color.getColorSpace().isCS_sRGB())
                && !(object instanceof Font font && !font.getFontName().equals(((Font) copy).getFontName()));
        return isExact ? header : null;
    }

    static @Nullable StateForm open(String name, List<?> header) {
        double[] n = Expect.list(Expect.list(header, 3).get(1)).stream()
                .mapToDouble(number -> Expect.as(Number.class, number).doubleValue())
                .toArray();
        return switch (name) {
            case "java.awt.Color" ->
                StateForm.fixed(Color.class, () -> new Color((float) n[0], (float) n[1], (float) n[2], (float) n[3]));
            case "java.awt.BasicStroke" -> StateForm.fixed(BasicStroke.class, () -> stroke(n));
            case "java.awt.Font" ->
                StateForm.fixed(
                        Font.class,
                        () -> new Font(Expect.string(header.get(2)), (int) n[0], 1).deriveFont((float) n[1]));
            case "java.awt.font.FontRenderContext" ->
                StateForm.fixed(
                        FontRenderContext.class,
                        () -> new FontRenderContext(
                                new AffineTransform(Arrays.copyOfRange(n, 2, n.length)), n[0] != 0, n[1] != 0));
            default -> null;
        };
    }

    private static @Nullable DoubleStream numbersOf(Object object) {
        if (object instanceof Color color) {
            return widen(color.getRGBComponents(null));
        } else if (object instanceof Font font) {
            return DoubleStream.of(font.getStyle(), font.getSize2D());
        } else if (object instanceof BasicStroke s) {
            return DoubleStream.concat(
                    DoubleStream.of(
                            s.getLineWidth(), s.getEndCap(), s.getLineJoin(), s.getMiterLimit(), s.getDashPhase()),
                    widen(Objects.requireNonNullElse(s.getDashArray(), new float[0])));
        } else if (object instanceof FontRenderContext context) {
            double[] matrix = new double[6];
            context.getTransform().getMatrix(matrix);
            return DoubleStream.concat(
                    DoubleStream.of(context.isAntiAliased() ? 1 : 0, context.usesFractionalMetrics() ? 1 : 0),
                    DoubleStream.of(matrix));
        }
        return null;
    }

    private static BasicStroke stroke(double[] n) {
        float[] dashes = new float[n.length - 5];
        for (int i = 0; i < dashes.length; i++) {
            dashes[i] = (float) n[5 + i];
        }
        return new BasicStroke(
                (float) n[0], (int) n[1], (int) n[2], (float) n[3], dashes.length == 0 ? null : dashes, (float) n[4]);
    }

    private static DoubleStream widen(float[] numbers) {
        return IntStream.range(0, numbers.length).mapToDouble(i -> numbers[i]);
    }
}
