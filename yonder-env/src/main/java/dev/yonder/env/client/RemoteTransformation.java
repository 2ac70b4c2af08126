package dev.yonder.env.client;

import dev.yonder.env.Transformation;
import dev.yonder.protocol.Expect;
import dev.yonder.wire.space.Space;

/** The proxy of a transformation. */
final class RemoteTransformation extends RemoteResource implements Transformation {
    RemoteTransformation(ResourceStub stub) {
        super(stub);
    }

    @Override
    public Object transform(Space source, Object data) {
        return Expect.as(Object.class, stub.fetch("transform", source, data));
    }

    @Override
    public Space targetSpace(Space source) {
        return Expect.as(Space.class, stub.fetch("get_target_space_from_source", source));
    }
}
