<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>

  <parent>
    <groupId>dev.yonder</groupId>
    <artifactId>yonder-parent</artifactId>
    <version>0.1.0-SNAPSHOT</version>
  </parent>
  <artifactId>yonder-python</artifactId>
  <description>Checks the Python package, against the Java classes in tests/java.</description>

  <properties>
    <maven.install.skip>true</maven.install.skip>
    <skipPytest>${skipPython}</skipPytest>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.yonder</groupId>
      <artifactId>yonder-cli</artifactId>
      <version>${project.version}</version>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>tests/java</sourceDirectory>
    <plugins>
      <plugin>
        <groupId>org.codehaus.mojo</groupId>
        <artifactId>exec-maven-plugin</artifactId>
        <version>3.5.1</version>
        <configuration>
          <executable>${python}</executable>
          <skip>${skipPython}</skip>
        </configuration>
        <executions>
          <execution>
            <id>pytest</id>
            <phase>integration-test</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>../tools/in_venv.py -m pytest --quiet</commandlineArgs>
              <skip>${skipPytest}</skip>
            </configuration>
          </execution>
          <execution>
            <id>mypy</id>
            <phase>verify</phase>
            <goals>
              <goal>exec</goal>
            </goals>
            <configuration>
              <commandlineArgs>../tools/in_venv.py -m mypy</commandlineArgs>
            </configuration>
          </execution>
        </executions>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>without-tests</id>
      <activation>
        <property>
          <name>skipTests</name>
        </property>
      </activation>
      <properties>
        <skipPytest>true</skipPytest>
      </properties>
    </profile>
  </profiles>
</project>
