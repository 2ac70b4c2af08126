<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.yonder</groupId>
    <artifactId>yonder-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>yonder-bom</artifactId>
  <packaging>pom</packaging>
  <description>One version for all of the library modules.</description>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-wire</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-agent</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-core</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-ws</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-env</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-micrometer</artifactId>
        <version>${project.version}</version>
      </dependency>
      <dependency>
        <groupId>dev.yonder</groupId>
        <artifactId>yonder-spring-boot-starter</artifactId>
        <version>${project.version}</version>
      </dependency>
    </dependencies>
  </dependencyManagement>
</project>
