<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.yonder</groupId>
    <artifactId>yonder-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>yonder-examples</artifactId>
  <description>Runnable examples, and the demo.</description>

  <dependencies>
    <dependency>
      <groupId>dev.yonder</groupId>
      <artifactId>yonder-core</artifactId>
    </dependency>
    <dependency>
      <groupId>dev.yonder</groupId>
      <artifactId>yonder-env</artifactId>
    </dependency>
    <dependency>
      <!-- For one example. Being optional, it stays out of yonder.jar. -->
      <groupId>org.ejml</groupId>
      <artifactId>ejml-ddense</artifactId>
      <version>0.44.0</version>
      <optional>true</optional>
    </dependency>
    <dependency>
      <!-- For the example of a document codec. It stays out of yonder.jar too. -->
      <groupId>tools.jackson.dataformat</groupId>
      <artifactId>jackson-dataformat-cbor</artifactId>
      <version>3.3.0</version>
      <optional>true</optional>
    </dependency>
  </dependencies>
</project>
