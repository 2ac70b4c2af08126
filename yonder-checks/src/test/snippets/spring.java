import dev.yonder.spring.YonderCustomizer;

abstract class Given {}
