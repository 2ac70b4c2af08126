package dev.yonder.spring;

import org.springframework.beans.factory.BeanFactory;
import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.support.BeanDefinitionRegistry;
import org.springframework.beans.factory.support.RootBeanDefinition;
import org.springframework.context.annotation.ImportBeanDefinitionRegistrar;
import org.springframework.core.env.Environment;
import org.springframework.core.type.AnnotationMetadata;

/** Defines a bean for each proxy and each worker in the properties. */
final class RemoteBeanRegistrar implements ImportBeanDefinitionRegistrar {
    private final Environment environment;
    private final BeanFactory beans;

    RemoteBeanRegistrar(Environment environment, BeanFactory beans) {
        this.environment = environment;
        this.beans = beans;
    }

    @Override
    public void registerBeanDefinitions(AnnotationMetadata importer, BeanDefinitionRegistry registry) {
        Entries.read(environment, "proxies", ProxyEntry.class).forEach((name, entry) -> define(registry, name, entry));
        Entries.read(environment, "workers", WorkerEntry.class).forEach((name, entry) -> define(registry, name, entry));
    }

    private void define(BeanDefinitionRegistry registry, String name, RemoteEntry entry) {
        RootBeanDefinition definition = new RootBeanDefinition(
                RemoteBean.class, () -> new RemoteBean(entry.type(), () -> entry.open(name, beans)));
        definition.setAttribute(FactoryBean.OBJECT_TYPE_ATTRIBUTE, entry.type());
        // This keeps post-processors away, which would run @Transactional, @Cacheable and @Scheduled a second time
        // here.
        definition.setSynthetic(true);
        registry.registerBeanDefinition(name, definition);
    }
}
