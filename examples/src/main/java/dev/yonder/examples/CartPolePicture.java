package dev.yonder.examples;

import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.Shape;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Rectangle2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;

/** Draws the cart-pole, in metres with the axle's track as the x axis. */
final class CartPolePicture {
    private static final int WIDTH = 600;
    private static final int HEIGHT = 400;
    private static final double PIXELS_PER_METRE = 110;
    private static final double GROUND = -0.34;
    private static final Color SKY = new Color(0xF4F7FB);
    private static final Color EARTH = new Color(0xD9E0E8);
    private static final Color STEEL = new Color(0x2B3440);
    private static final Color CART = new Color(0x2F6FB5);
    private static final Color POLE = new Color(0xE08A2E);

    private CartPolePicture() {}

    static BufferedImage draw(double position, double angle) {
        BufferedImage image = new BufferedImage(WIDTH, HEIGHT, BufferedImage.TYPE_INT_RGB);
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        fill(pen, SKY, new Rectangle2D.Double(0, 0, WIDTH, HEIGHT));
        pen.translate(WIDTH / 2.0, HEIGHT * 0.65);
        pen.scale(PIXELS_PER_METRE, -PIXELS_PER_METRE);
        fill(pen, EARTH, new Rectangle2D.Double(-3, GROUND - 2, 6, 2));
        fill(pen, STEEL, new Rectangle2D.Double(-CartPole.TRACK_END, GROUND - 0.03, 2 * CartPole.TRACK_END, 0.03));

        pen.translate(position, 0);
        fill(pen, CART, new RoundRectangle2D.Double(-0.32, -0.24, 0.64, 0.28, 0.08, 0.08));
        fill(pen, STEEL, disc(-0.19, GROUND + 0.08, 0.08));
        fill(pen, STEEL, disc(0.19, GROUND + 0.08, 0.08));

        pen.rotate(-angle);
        fill(pen, POLE, new RoundRectangle2D.Double(-0.04, -0.04, 0.08, 2 * CartPole.HALF_POLE + 0.04, 0.08, 0.08));
        fill(pen, STEEL, disc(0, 0, 0.025));
        pen.dispose();
        return image;
    }

    private static Shape disc(double x, double y, double radius) {
        return new Ellipse2D.Double(x - radius, y - radius, 2 * radius, 2 * radius);
    }

    private static void fill(Graphics2D pen, Color color, Shape shape) {
        pen.setColor(color);
        pen.fill(shape);
    }
}
