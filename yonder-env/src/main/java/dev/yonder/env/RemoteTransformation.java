package dev.yonder.env;

import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;

/** The proxy of a transformation. */
final class RemoteTransformation extends RemoteResource implements Transformation {
    RemoteTransformation(Handle handle) {
        super(handle);
    }

    @Override
    public Object transform(Space source, Object data) {
        return Expect.as(Object.class, handle.fetch("transform", source, data));
    }

    @Override
    public Space targetSpace(Space source) {
        return Expect.as(Space.class, handle.fetch("get_target_space_from_source", source));
    }
}
