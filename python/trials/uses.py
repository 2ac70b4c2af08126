"""Libraries as their manuals use them. Each function takes the root of the packages, from Yonder or from JPype.

Run as a program, this prints what each returns under JPype.
"""

import json
import tempfile
from types import SimpleNamespace
from typing import Any

import numpy as np


def guava_collections(jvm: Any) -> Any:
    collect = jvm.com.google.common.collect
    index = collect.ArrayListMultimap.create()
    index.putAll("a", [1, 2])
    table = collect.HashBasedTable.create()
    table.put("row", "column", 1.5)
    return [
        index.asMap().toString(),
        [cell.getValue() for cell in table.cellSet()],
        collect.ImmutableList.of(1, 2, 3).reverse().get(0),
        collect.Ordering.natural().reverse().sortedCopy([1, 3, 2]).get(0),
        collect.Sets.union(jvm.java.util.Set.of(1), jvm.java.util.Set.of(2)).size(),
    ]


def guava_helpers(jvm: Any) -> Any:
    guava, java = jvm.com.google.common, jvm.java
    cache = guava.cache.CacheBuilder.newBuilder().expireAfterWrite(1, java.util.concurrent.TimeUnit.HOURS).build()
    return [
        cache.get("key", lambda: "loaded"),
        guava.base.Splitter.on(",").trimResults().splitToList("a, b").get(1),
        guava.base.CaseFormat.LOWER_UNDERSCORE.to(guava.base.CaseFormat.UPPER_CAMEL, "a_b"),
        guava.hash.Hashing.sha256().hashString("a", java.nio.charset.StandardCharsets.UTF_8),
        guava.io.BaseEncoding.base64().encode(b"abc"),
    ]


def jackson(jvm: Any) -> Any:
    library = jvm.com.fasterxml.jackson
    mapper = library.databind.ObjectMapper()
    tree = mapper.readTree('{"a": [1, 2], "b": "x"}')
    longs = mapper.getTypeFactory().constructCollectionType(jvm.java.util.List, jvm.java.lang.Long)
    found = [[node.asInt() for node in tree.get("a")], tree.getNodeType().name(), mapper.readValue("[7]", longs).get(0)]
    try:
        mapper.readTree("{x")
    except library.core.JsonProcessingException as error:
        found += [error.getLocation().getColumnNr(), error.getOriginalMessage(), error.getClass().getSimpleName()]
    return found


def jsoup(jvm: Any) -> Any:
    library = jvm.org.jsoup
    page = library.Jsoup.parse("<p id=1>Hi <a href='/x'>there</a></p><p>b</p>", "a://b/")
    names: list[str] = []
    page.traverse(lambda node, depth: names.append(node.nodeName()))
    return [
        names,
        [[each.getKey(), each.getValue()] for each in page.selectFirst("p").attributes()],
        page.select("p").append("!").text(),
        library.Jsoup.clean("<b>a</b><script>x</script>", library.safety.Safelist.basic()),
    ]


def commons_math(jvm: Any) -> Any:
    math = jvm.org.apache.commons.math3
    optim, transform, fraction = math.optim, math.transform, math.fraction.Fraction
    fourier = transform.FastFourierTransformer(transform.DftNormalization.STANDARD)
    lowest = optim.univariate.BrentOptimizer(1e-9, 1e-12).optimize(
        optim.MaxEval(200),
        optim.univariate.UnivariateObjectiveFunction(lambda x: (x - 1) ** 2),
        optim.nonlinear.scalar.GoalType.MINIMIZE,
        optim.univariate.SearchInterval(-5, 5),
    )
    return [
        lowest.getPoint(),
        math.stat.descriptive.DescriptiveStatistics([1.0, 2.0, 4.0]).getPercentile(50),
        fourier.transform(np.array([1.0, 2, 3, 4]), transform.TransformType.FORWARD)[1].getImaginary(),
        fraction(1, 2).add(fraction(1, 3)),
        fraction(1, 2) < fraction(2, 3),
    ]


def jgit(jvm: Any) -> Any:
    with (
        tempfile.TemporaryDirectory() as directory,
        jvm.org.eclipse.jgit.api.Git.init().setDirectory(jvm.java.io.File(directory)).call() as git,
    ):
        jvm.java.nio.file.Files.writeString(jvm.java.nio.file.Paths.get(directory, "a"), "x")
        git.add().addFilepattern(".").call()
        git.commit().setMessage("First").setAuthor("a", "b").setCommitter("a", "b").setSign(False).call()
        commits = [[each.getShortMessage(), each.getTree().name()] for each in git.log().call()]
        return [commits, git.status().call().isClean(), git.getRepository().getDirectory().getName()]


def lucene_analysis(jvm: Any) -> Any:
    analysis = jvm.org.apache.lucene.analysis
    terms = []
    with analysis.standard.StandardAnalyzer().tokenStream("field", "Big Dog") as stream:
        term = stream.addAttribute(analysis.tokenattributes.CharTermAttribute)
        stream.reset()
        while stream.incrementToken():
            terms.append(term.toString())
    return terms


def time(jvm: Any) -> Any:
    library = jvm.java.time
    noon = library.ZonedDateTime.of(2024, 3, 30, 12, 0, 0, 0, library.ZoneId.of("Europe/Paris"))
    new_year = library.LocalDate.parse("2024-01-01")
    return [
        noon.plusDays(1).withZoneSameInstant(library.ZoneOffset.UTC).format(library.format.DateTimeFormatter.ISO_TIME),
        library.temporal.ChronoUnit.DAYS.between(new_year, library.LocalDate.of(2024, library.Month.MARCH, 1)),
        new_year.with_(library.temporal.TemporalAdjusters.lastDayOfMonth()).atStartOfDay().toString(),
        library.OffsetDateTime.parse("2024-01-01T00:00Z").getOffset().getTotalSeconds(),
    ]


def files_and_streams(jvm: Any) -> Any:
    files, stream = jvm.java.nio.file.Files, jvm.java.util.stream
    by_length = stream.Collectors.groupingBy(len, stream.Collectors.counting())
    with tempfile.TemporaryDirectory() as directory:
        path = jvm.java.nio.file.Paths.get(directory).resolve("a.txt")
        files.write(path, ["a", "bb", "cc"])
        with files.lines(path) as lines:
            counts = lines.collect(by_length).toString()
        return [counts, path.toFile().length(), stream.IntStream.range(0, 5).map(lambda x: x * x).max().getAsInt()]


USES = [
    *(guava_collections, guava_helpers, jackson, jsoup, commons_math, jgit, lucene_analysis),
    *(time, files_and_streams),
]


def as_text(result: Any) -> Any:
    return list(map(as_text, result)) if type(result) is list else str(result)


if __name__ == "__main__":
    import jpype

    jpype.startJVM(classpath=["lib/*"])
    roots = SimpleNamespace(**{name: jpype.JPackage(name) for name in ("java", "com", "org")})
    print(json.dumps({use.__name__: as_text(use(roots)) for use in USES}))
