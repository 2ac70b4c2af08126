package dev.yonder.bench.scale;

/** The ways in which a process receives an array. */
enum Transfer {
    BYTE_RESULT("byte[] result"),
    FLOAT_RESULT("float[] result"),
    BYTE_ARGUMENT("byte[] argument");

    final String title;

    Transfer(String title) {
        this.title = title;
    }
}
