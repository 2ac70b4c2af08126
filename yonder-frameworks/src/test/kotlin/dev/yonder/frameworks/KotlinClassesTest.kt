package dev.yonder.frameworks

import dev.yonder.Peers
import dev.yonder.Yonder
import java.io.IOException
import kotlin.time.Duration
import kotlin.time.Duration.Companion.seconds
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.extension.RegisterExtension

data class Money(val cents: Long, val currency: String = "EUR") {
    init { require(cents >= 0) }
    operator fun plus(other: Money) = copy(cents = cents + other.cents)
}

data class Line(val sku: Sku, val price: Money, val isGift: Boolean, val tags: List<String> = emptyList())

data class Draft(var text: String)

sealed interface Payment {
    data class Paid(val amount: Money) : Payment
    class Declined(val reason: String) : Payment
    data object Pending : Payment
    object Unknown : Payment
}

sealed class Shape(val corners: Int) {
    data class Square(val side: Int) : Shape(4)
    object Point : Shape(0)
}

enum class Size { SMALL, LARGE }

interface Counter { fun next(): Int }

object Tickets : Counter {
    private var last = 0
    override fun next() = ++last
}

class Till(private val start: Int = 0) {
    var total = start
        private set

    fun add(amount: Int = start + 1) = apply { total += amount }

    companion object : Counter {
        private var made = 0
        override fun next() = ++made
    }
}

interface Store {
    fun total(lines: List<Line>): Money = lines.map { it.price }.reduce(Money::plus)
    fun line(code: String, isGift: Boolean = false): Line
    fun pay(cents: Long): Payment
    fun describe(payment: Payment): String
    fun shapes(): List<Shape>
    fun parse(text: String): Result<Int>
    fun parseAll(vararg texts: String): List<Result<Int>>
    fun isSuccess(result: Result<Int>): Boolean
    fun longer(time: Duration, count: UInt): Pair<Duration, UInt>
    fun visit(action: (Money) -> Unit)
    fun build(block: MutableList<String>.() -> Unit): List<String>
    fun adder(amount: Int): (Int) -> Int
    fun squares(): Sequence<Int>
    fun collections(): List<Any>
    fun range(): IntRange
    fun later(): Lazy<String>
    fun echo(value: Any?): Any?
    fun counters(): List<Counter>
    fun till(): Till
    fun draft(): Draft
    fun fail(): Nothing
    var size: Size?
}

class LocalStore : Store {
    private val till = Till(10)
    private val draft = Draft("")
    override var size: Size? = null

    override fun line(code: String, isGift: Boolean) = Line(Sku(code), Money(5), isGift)

    override fun pay(cents: Long) = when (cents) {
        0L -> Payment.Pending
        1L -> Payment.Unknown
        2L -> Payment.Declined("too little")
        else -> Payment.Paid(Money(cents))
    }

    override fun describe(payment: Payment) = text(payment)
    override fun shapes() = listOf(Shape.Square(2), Shape.Point)
    override fun parse(text: String) = runCatching { text.toInt() }
    override fun parseAll(vararg texts: String) = texts.map(::parse)
    override fun isSuccess(result: Result<Int>) = result.isSuccess
    override fun longer(time: Duration, count: UInt) = time * 2 to count + 1u
    override fun visit(action: (Money) -> Unit) = action(Money(3))
    override fun build(block: MutableList<String>.() -> Unit) = buildList(block)
    override fun adder(amount: Int) = { other: Int -> amount + other }
    override fun squares() = sequence { for (n in 1..Int.MAX_VALUE) yield(n * n) }
    override fun collections() = listOf(emptyList<Int>(), emptyMap<Int, Int>(), setOf(1, 2), mapOf(1 to "a"), ArrayDeque(listOf(1)))
    override fun range() = 1..3
    override fun later() = lazy { "late" }
    override fun echo(value: Any?) = value
    override fun counters() = listOf(Tickets, Till)
    override fun till() = till
    override fun draft() = draft
    override fun fail() = throw IOException("checked")
}

private fun text(payment: Payment) = when (payment) {
    is Payment.Paid -> "paid ${payment.amount.cents}"
    is Payment.Declined -> payment.reason
    Payment.Pending -> "pending"
    Payment.Unknown -> "unknown"
}

class KotlinClassesTest {
    @JvmField @RegisterExtension val peers = Peers()
    private val stores = Comparison(peers, Store::class.java, ::LocalStore)

    @Test
    fun dataClasses() = stores.expect("[true, Money(cents=10, currency=EUR), a, true]") {
        val line = it.line("a")
        val (sku) = line
        listOf(line == Line(Sku("a"), Money(5), false), it.total(listOf(line, line)), sku.code, it.line("b", isGift = true).isGift)
    }

    @Test
    fun sealedInterfaces() = stores.expect("[pending, unknown, paid 3, pending, unknown, paid 3]") { store ->
        val payments = listOf(0L, 1L, 3L).map(store::pay)
        payments.map(::text) + listOf(Payment.Pending, Payment.Unknown, Payment.Paid(Money(3))).map(store::describe)
    }

    @Test
    fun sealedClasses() = stores.expect("[square 2 4, point 0]") { store ->
        store.shapes().map {
            when (it) {
                is Shape.Square -> "square ${it.side} ${it.corners}"
                Shape.Point -> "point ${it.corners}"
            }
        }
    }

    @Test
    fun results() = stores.expect("[Success(1), false, NumberFormatException, [true, false], true, false]") { store ->
        listOf(
            store.parse("1"), store.parse("x").isSuccess, store.parse("x").exceptionOrNull()?.javaClass?.simpleName,
            store.parseAll("1", "x").map { it.isSuccess },
            store.isSuccess(Result.success(1)), store.isSuccess(Result.failure(IOException())),
        )
    }

    @Test
    fun valueClasses() = stores.expect("(4s, 2)") { it.longer(2.seconds, 1u) }

    @Test
    fun lambdas() = stores.expect("[3, [a], 5]") { store ->
        var seen = 0L
        store.visit { seen = it.cents }
        listOf(seen, store.build { add("a") }, store.adder(2)(3))
    }

    @Test
    fun sequences() = stores.expect("[4, 16]") { store -> store.squares().filter { it % 2 == 0 }.take(2).toList() }

    @Test
    fun collections() = stores.expect("true") {
        it.collections() == listOf(emptyList<Int>(), emptyMap<Int, Int>(), setOf(1, 2), mapOf(1 to "a"), listOf(1))
    }

    @Test
    fun ranges() = stores.expectWithAgent("[6, true]") { listOf(it.range().sum(), it.range() == 1..3) }

    @Test
    fun lazyValues() = stores.expect("late") { it.later().value }

    @Test
    fun whatIsDeclaredAsAny() = stores.expect("[true, true, true]") { store ->
        listOf(Unit, 1 to "a", Money(1)).map { store.echo(it) == it }
    }

    @Test
    fun propertiesAndCheckedExceptions() = stores.expect("LARGE java.io.IOException: checked") {
        it.size = Size.LARGE
        "${it.size} ${runCatching { it.fail() }.exceptionOrNull()}"
    }

    @Test
    fun anObjectWithStateStaysWithItsOwner(): Unit = Yonder.worker().jvmFlags("-XX:TieredStopAtLevel=1")
        .spawnAs(Store::class.java, LocalStore::class.java).use { worker ->
            // This process's own counters must have no part in it.
            Tickets.next()
            Till.next()
            val counted = worker.proxy().counters().flatMap { listOf(it.next(), it.next()) }
            assertThat(counted).containsExactly(1, 2, 1, 2)
        }

    @Test
    fun finalClasses() = stores.expectWithAgent("[23, too little]") {
        it.till().add(2).add(11)
        listOf(it.till().total, text(it.pay(2)))
    }

    @Test
    fun aDefaultArgumentThatReadsAPrivateField() = stores.expectWithTrust("21") { it.till().add().total }

    @Test
    fun mutableDataClasses() = stores.expectWithAgent("[true, Draft(text=new)]") {
        it.draft().text = "new"
        listOf(Draft("new") == it.draft(), it.draft().copy())
    }
}
