package dev.yonder.objects.school;

import java.util.HashSet;
import java.util.Set;

/** The name comes last, so a copy reaches the student again before its hash code is ready. */
public class Student implements Comparable<Student> {
    public final Set<Course> courses = new HashSet<>();
    public Runnable onCall;
    public String name;

    public Student(String name) {
        this.name = name;
    }

    public void attend(Course course) {
        courses.add(course);
        course.students.add(this);
        course.marks.put(this, name.length());
    }

    @Override
    public int compareTo(Student other) {
        return name.compareTo(other.name);
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Student student && name.equals(student.name);
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }
}
