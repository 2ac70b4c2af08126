package differential;

import dev.yonder.Yonder;
import java.util.List;

/** The worker's object. */
public class Site {
    /** Runs one step. What that changes in its arrays comes back. */
    public Object apply(Step.Use use, Object[] values) throws ReflectiveOperationException {
        return use.apply(values);
    }

    public Object echo(Object value) {
        return value;
    }

    public boolean getsProxyOf(Object value) {
        return Yonder.isProxy(value);
    }

    /** Runs a whole program, with no proxy. */
    public List<String> outcomes(List<Step> steps) {
        return List.copyOf(Run.outcomes(steps, null));
    }
}
