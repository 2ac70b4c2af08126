package dev.yonder.bench.agent;

import dev.yonder.bench.child.Commands;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.EnableAutoConfiguration;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;

/** A Spring Boot web application, which greets the harness once it listens. */
@EnableAutoConfiguration
@RestController
public class SpringMain {
    @GetMapping("/")
    String home() {
        return "ready";
    }

    /** Takes the contender's name, and ignores it. */
    public static void main(String[] arguments) {
        SpringApplication.run(
                SpringMain.class,
                "--server.address=127.0.0.1",
                "--server.port=0",
                "--spring.main.banner-mode=off",
                "--logging.level.root=warn");
        new Commands().serve("ready");
    }
}
