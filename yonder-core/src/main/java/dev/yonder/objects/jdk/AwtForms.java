package dev.yonder.objects.jdk;

import dev.yonder.protocol.Expect;
import java.awt.Dimension;
import java.awt.Insets;
import java.awt.Point;
import java.awt.Rectangle;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Area;
import java.awt.geom.Ellipse2D;
import java.awt.geom.GeneralPath;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.geom.PathIterator;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The forms of geometry. This class is loaded only once one of them crosses. */
final class AwtForms {
    static final String NAMES = "BasicStroke Font font.FontRenderContext geom.Area "
            + "Color Dimension Insets Point Rectangle image.BufferedImage geom.AffineTransform"
            + " geom.Dimension2D geom.GeneralPath geom.Path2D geom.Path2D$Double geom.Path2D$Float"
            + " geom.Point2D geom.Point2D$Double geom.Point2D$Float geom.Line2D geom.Line2D$Double geom.Line2D$Float"
            + " geom.Rectangle2D geom.Rectangle2D$Double geom.Rectangle2D$Float"
            + " geom.Ellipse2D geom.Ellipse2D$Double geom.Ellipse2D$Float";

    /** In the state of a path, a segment is its type and then three points, of which it may use fewer. */
    private static final int SEGMENT = 7;

    private AwtForms() {}

    static @Nullable List<?> headerOf(Object object) {
        return object instanceof BufferedImage image ? ImageForm.headerOf(image) : StyleForms.headerOf(object);
    }

    static @Nullable StateForm open(String name, List<?> header) {
        return switch (name.substring(name.lastIndexOf('.') + 1)) {
            case "BufferedImage" -> ImageForm.open(Expect.list(header, 5));
            case "Area" -> area();
            case "AffineTransform" -> transform();
            case "GeneralPath" -> path(GeneralPath.class, GeneralPath::new);
            case "Path2D$Double" -> path(Path2D.Double.class, Path2D.Double::new);
            case "Path2D$Float" -> path(Path2D.Float.class, Path2D.Float::new);
            case "Dimension" -> ofFields(Dimension.class, Dimension::new);
            case "Insets" -> ofFields(Insets.class, () -> new Insets(0, 0, 0, 0));
            case "Point" -> ofFields(Point.class, Point::new);
            case "Rectangle" -> ofFields(Rectangle.class, Rectangle::new);
            case "Point2D$Double" -> ofFields(Point2D.Double.class, Point2D.Double::new);
            case "Point2D$Float" -> ofFields(Point2D.Float.class, Point2D.Float::new);
            case "Line2D$Double" -> ofFields(Line2D.Double.class, Line2D.Double::new);
            case "Line2D$Float" -> ofFields(Line2D.Float.class, Line2D.Float::new);
            case "Rectangle2D$Double" -> ofFields(Rectangle2D.Double.class, Rectangle2D.Double::new);
            case "Rectangle2D$Float" -> ofFields(Rectangle2D.Float.class, Rectangle2D.Float::new);
            case "Ellipse2D$Double" -> ofFields(Ellipse2D.Double.class, Ellipse2D.Double::new);
            case "Ellipse2D$Float" -> ofFields(Ellipse2D.Float.class, Ellipse2D.Float::new);
            default -> StyleForms.open(name, header);
        };
    }

    private static StateForm transform() {
        return StateForm.of(
                AffineTransform.class,
                double[].class,
                AffineTransform::new,
                transform -> {
                    double[] matrix = new double[6];
                    transform.getMatrix(matrix);
                    return matrix;
                },
                (transform, matrix) -> transform.setTransform(new AffineTransform(matrix)));
    }

    private static <T extends Path2D> StateForm path(Class<T> type, Supplier<T> blank) {
        return StateForm.of(type, double[].class, blank, AwtForms::readPath, AwtForms::writePath);
    }

    private static StateForm area() {
        return StateForm.of(Area.class, double[].class, Area::new, AwtForms::readPath, (area, state) -> {
                    Path2D outline = new Path2D.Double();
                    writePath(outline, state);
                    area.reset();
                    area.add(new Area(outline));
                })
                .rearranging();
    }

    private static double[] readPath(Shape shape) {
        PathIterator segments = shape.getPathIterator(null);
        DoubleStream.Builder state = DoubleStream.builder().add(segments.getWindingRule());
        for (; !segments.isDone(); segments.next()) {
            double[] points = new double[SEGMENT - 1];
            state.add(segments.currentSegment(points));
            Arrays.stream(points).forEach(state);
        }
        return state.build().toArray();
    }

    private static void writePath(Path2D path, double[] state) {
        path.reset();
        path.setWindingRule((int) state[0]);
        for (int start = 1; start < state.length; start += SEGMENT) {
            double[] p = Arrays.copyOfRange(state, start + 1, start + SEGMENT);
            switch ((int) state[start]) {
                case PathIterator.SEG_MOVETO -> path.moveTo(p[0], p[1]);
                case PathIterator.SEG_LINETO -> path.lineTo(p[0], p[1]);
                case PathIterator.SEG_QUADTO -> path.quadTo(p[0], p[1], p[2], p[3]);
                case PathIterator.SEG_CUBICTO -> path.curveTo(p[0], p[1], p[2], p[3], p[4], p[5]);
                default -> path.closePath();
            }
        }
    }

    /** The form of a class whose state is its public fields, all of them numbers that a {@code double} holds. */
    private static <T> StateForm ofFields(Class<T> type, Supplier<T> blank) {
        Field[] fields = Stream.of(type.getFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .sorted(Comparator.comparing(Field::getName))
                .toArray(Field[]::new);
        return StateForm.of(
                type,
                double[].class,
                blank,
                object -> readFields(object, fields),
                (object, state) -> writeFields(object, fields, state));
    }

    private static double[] readFields(Object object, Field[] fields) {
        double[] state = new double[fields.length];
        try {
            for (int i = 0; i < fields.length; i++) {
                state[i] = fields[i].getDouble(object);
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("a public field is closed", e);
        }
        return state;
    }

    private static void writeFields(Object object, Field[] fields, double[] state) {
        try {
            for (int i = 0; i < fields.length; i++) {
                if (fields[i].getType() == int.class) {
                    fields[i].setInt(object, (int) state[i]);
                } else if (fields[i].getType() == float.class) {
                    fields[i].setFloat(object, (float) state[i]);
                } else {
                    fields[i].setDouble(object, state[i]);
                }
            }
        } catch (IllegalAccessException e) {
            throw new LinkageError("a public field is closed", e);
        }
    }
}
