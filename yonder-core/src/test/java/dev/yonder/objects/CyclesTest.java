package dev.yonder.objects;

import static dev.yonder.objects.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.yonder.Peers;
import dev.yonder.Yonder;
import dev.yonder.YonderBuilder;
import dev.yonder.api.Server;
import dev.yonder.api.Worker;
import dev.yonder.objects.school.Course;
import dev.yonder.objects.school.Student;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** Copies of whole packages, which keep their cycles and shared parts. */
class CyclesTest {
    private static final String SCHOOL = Student.class.getPackageName();

    @RegisterExtension
    final Peers peers = new Peers();

    public static class School {
        private final List<Student> students = new ArrayList<>();

        public Student echo(Student student) {
            return student;
        }

        public List<Student> students() {
            return students;
        }

        public void rename(int index, String name) {
            students.get(index).name = name;
        }
    }

    /** Each student shares a course with the next, so the path through all of them is as long as their number. */
    private static Student ring(int count) {
        List<Student> students =
                IntStream.range(0, count).mapToObj(i -> new Student("s" + i)).toList();
        for (int i = 0; i < count; i++) {
            Course course = new Course();
            course.title = "c" + i;
            students.get(i).attend(course);
            students.get((i + 1) % count).attend(course);
        }
        return students.get(0);
    }

    private static void assertWhole(Student first, int count) {
        Set<Student> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        for (Queue<Student> open = new ArrayDeque<>(List.of(first)); !open.isEmpty(); ) {
            Student student = open.remove();
            if (seen.add(student)) {
                assertThat(Yonder.isProxy(student)).isFalse();
                assertThat(student.courses).hasSize(2);
                for (Course course : student.courses) {
                    assertThat(student.courses.contains(course) && course.students.contains(student))
                            .isTrue();
                    assertThat(course.marks.get(student)).isEqualTo(student.name.length());
                    open.addAll(course.students);
                }
            }
        }
        assertThat(seen).hasSize(count);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 40, 5000})
    void aTwoWayGraphArrivesWhole(int count) {
        School school = peers.proxy(Yonder.builder().byValue(SCHOOL), School.class, new School());
        assertWhole(school.echo(ring(count)), count);
    }

    @Test
    void aTestChoosesClassesAndCodeStaysAReference() {
        YonderBuilder options =
                Yonder.builder().byValue(type -> type.getPackageName().equals(SCHOOL));
        Student student = ring(3);
        student.onCall = () -> {};
        Student copy = peers.proxy(options, School.class, new School()).echo(student);
        assertWhole(copy, 3);
        assertThat(copy.onCall).isSameAs(student.onCall);
    }

    @Test
    void aWorkerInheritsThePackagesAndTests() throws Exception {
        YonderBuilder options = Yonder.builder()
                .byValue("com.example")
                .byValue(type -> type.getName().contains(".school."));
        try (Worker<?> worker = options.worker().start()) {
            assertWhole(worker.call(() -> ring(3)), 3);
        }
        String captured = SCHOOL;
        assertThatThrownBy(() -> Yonder.builder()
                        .byValue(type -> type.getName().startsWith(captured))
                        .worker()
                        .start())
                .hasMessageContainingAll("byValue", "captures nothing");
    }

    @Test
    void aReceiverWithoutTheSettingSaysWhatToAdd() {
        Server server = peers.add(Yonder.builder().byValue(SCHOOL).serve(Peers.ANY_PORT, school(1)));
        List<Student> students = peers.connect(server).root(School.class).students();
        assertRefused(() -> students.iterator().next(), ".byValue(" + Student.class.getName() + ".class)");
        assertThatThrownBy(() -> Yonder.builder().byValue(SCHOOL + ".*")).hasMessageContaining("name of a package");
    }

    @Test
    void jacksonWritesAHundredBeansInThreeRoundTrips() throws IOException {
        School served = school(100);
        YonderBuilder options = Yonder.builder().byValue(SCHOOL);
        JsonMapper json = new JsonMapper();
        try (Relay relay = new Relay(peers.add(options.serve(Peers.ANY_PORT, served)))) {
            School school = peers.add(relay.connect(options)).root(School.class);
            StringBuilder text = new StringBuilder();
            assertThat(relay.roundTrips(() -> text.append(json.writeValueAsString(school.students()))))
                    .isEqualTo(3);
            assertThat(text).hasToString(json.writeValueAsString(served.students()));
        }
    }

    @Test
    void aLoopByIndexSeesWhatItsOwnCallsChange() {
        School school = peers.proxy(Yonder.builder().byValue(SCHOOL), School.class, school(4));
        List<Student> students = school.students();
        assertThat(students.size()).isEqualTo(4);
        assertThat(students.get(0).name).isEqualTo("s0");
        school.rename(1, "renamed");
        assertThat(students.get(1).name).isEqualTo("renamed");
        assertThat(students.size()).isEqualTo(4);
        assertThat(students.get(0).name).isEqualTo("s0");
        students.remove(1);
        assertThat(students.get(1).name).isEqualTo("s2");
        assertThatThrownBy(() -> students.get(3)).isInstanceOf(IndexOutOfBoundsException.class);
    }

    private static School school(int count) {
        School school = new School();
        IntStream.range(0, count).forEach(i -> school.students.add(new Student("s" + i)));
        return school;
    }
}
