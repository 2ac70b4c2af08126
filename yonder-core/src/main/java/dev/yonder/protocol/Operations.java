package dev.yonder.protocol;

/** What a request may name in place of a method. */
public final class Operations {
    public static final String ROOT = "root";
    public static final String PING = "ping";
    public static final String TYPE = "type";
    public static final String NAMES_CLASSES = "names_classes";
    public static final String PACKAGE = "package";
    public static final String INSTANCES = "instances";
    public static final String APPLY = "apply";
    public static final String EXTEND = "extend";
    public static final String TASK = "task";
    public static final String UPDATE = "update";
    public static final String INSPECT = "@inspect";
    public static final String MEMBERS = "@members";
    public static final String GET = "@get";
    public static final String SET = "@set";
    public static final String READ = "@read";
    public static final String WRITE = "@write";
    public static final String PATCH = "@patch";
    public static final String INVOKE = "@invoke";
    public static final String SNAPSHOT = "@snapshot";
    public static final String SUPER = "@super";
    public static final String CALL = "@call";
    public static final String REORDER = "@reorder";
    public static final String MIRROR = "@mirror";
    public static final String TABLE = "@table";
    public static final String BATCH = "@batch";
    public static final String CHAIN = "@chain";
    public static final String AWAIT = "@await";
    public static final String COMPLETE = "@complete";
    public static final String FAIL = "@fail";
    public static final String OBTRUDE = "@obtrude";
    public static final String OBTRUDE_FAILURE = "@obtrude_failure";
    public static final String ITERATE = "@iterate";
    public static final String TAKE = "@take";
    public static final String EACH = "@each";
    public static final String REWIND = "@rewind";
    public static final String REMOVE = "@remove";
    public static final String CHARACTERISTICS = "@characteristics";

    /** The most elements that one {@link #TAKE} may ask for. */
    public static final int LONGEST_BATCH = 1 << 16;

    private Operations() {}
}
