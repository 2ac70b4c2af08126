package dev.yonder.objects.school;

import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

public class Course {
    public final Set<Student> students = new HashSet<>();
    public final Map<Student, Integer> marks = new TreeMap<>();
    public String title;

    @Override
    public boolean equals(Object other) {
        return other instanceof Course course && title.equals(course.title);
    }

    @Override
    public int hashCode() {
        return title.hashCode();
    }
}
