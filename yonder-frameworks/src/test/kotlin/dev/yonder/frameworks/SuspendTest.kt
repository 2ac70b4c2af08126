package dev.yonder.frameworks

import dev.yonder.Peers
import dev.yonder.Yonder
import dev.yonder.api.Dispatcher
import dev.yonder.api.MayHaveRunException
import dev.yonder.api.Member
import java.io.IOException
import java.time.Duration
import java.util.concurrent.CompletableFuture
import java.util.concurrent.CompletionException
import java.util.concurrent.CountDownLatch
import java.util.concurrent.Executors
import kotlin.coroutines.*
import kotlinx.coroutines.*
import kotlinx.coroutines.channels.*
import kotlinx.coroutines.flow.*
import org.assertj.core.api.Assertions.assertThat
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.extension.RegisterExtension

@JvmInline value class Sku(val code: String)

interface Shop {
    suspend fun price(item: String, count: Int = 1): Int
    suspend fun fail(cause: Throwable, late: Boolean): Int
    suspend fun sku(code: String?, late: Boolean): Sku?
    suspend fun attempt(text: String?, late: Boolean): Result<Int?>
    suspend fun absent(): Result<Int>?
    suspend fun hang(started: suspend () -> Unit): Nothing
    suspend fun finishAnyway(started: suspend () -> Unit, ended: suspend () -> Unit): String
    suspend fun giveUpOn(work: suspend () -> Unit): String
    suspend fun each(count: Int, action: suspend (Int) -> Unit)
    suspend fun increment()
    suspend fun sum(numbers: Flow<Int>): Int
    suspend fun inBackground(work: suspend () -> Int): Int
    fun doubler(): suspend (Int) -> Int
    fun pending(): Deferred<Int>
    fun channel(): ReceiveChannel<Int>
    fun numbers(): Flow<Int>
    fun state(): StateFlow<Int>
    fun log(): String
}

class LocalShop : Shop {
    private val log = StringBuffer()
    private val count = MutableStateFlow(0)

    override suspend fun price(item: String, count: Int) = later(true) { item.length * count }

    override suspend fun fail(cause: Throwable, late: Boolean): Int = later(late) { throw cause }

    override suspend fun sku(code: String?, late: Boolean) = later(late) { code?.let(::Sku) }

    override suspend fun attempt(text: String?, late: Boolean) = later(late) { runCatching { text?.toInt() } }

    override suspend fun absent(): Result<Int>? = null

    override suspend fun hang(started: suspend () -> Unit): Nothing {
        try {
            started()
            awaitCancellation()
        } finally {
            withContext(NonCancellable) { delay(20) }
            log.append("cleaned up")
        }
    }

    override suspend fun finishAnyway(started: suspend () -> Unit, ended: suspend () -> Unit): String {
        runCatching { hang(started) }
        withContext(NonCancellable) { ended() }
        return "finished"
    }

    override suspend fun giveUpOn(work: suspend () -> Unit) = withTimeoutOrNull(50) { work() }?.let { "done" } ?: "gave up"

    override suspend fun each(count: Int, action: suspend (Int) -> Unit) = repeat(count) { action(it) }

    /** It is right only if no other call runs between two of its suspensions. */
    override suspend fun increment() {
        delay(1)
        val before = count.value
        Thread.sleep(1)
        count.value = before + 1
    }

    override suspend fun sum(numbers: Flow<Int>) = numbers.take(3).fold(0, Int::plus)

    override suspend fun inBackground(work: suspend () -> Int) = suspendCoroutine {
        work.startCoroutine(Continuation(Dispatchers.Default, it::resumeWith))
    }

    override fun doubler(): suspend (Int) -> Int = { delay(1); 2 * it }

    override fun pending() = CoroutineScope(Dispatchers.Default).async { delay(1); 7 }

    override fun channel() = Channel<Int>(2).apply { trySend(1); trySend(2); close() }

    override fun numbers() = flow {
        try {
            for (number in 1..4) {
                log.append("made $number, ")
                emit(number)
            }
            throw IOException("no more")
        } finally {
            log.append("closed")
        }
    }

    override fun state() = count.asStateFlow()

    override fun log() = log.toString()

    private suspend inline fun <T> later(late: Boolean, body: () -> T): T {
        if (late) delay(1)
        return body()
    }
}

/** A Java client's idea of the same service. */
interface FutureShop {
    fun price(item: String, count: Int): CompletableFuture<Int>
}

class SuspendTest {
    @JvmField @RegisterExtension val peers = Peers()

    private fun expect(expected: String, scenario: suspend CoroutineScope.(Shop) -> Any?) =
        Comparison(peers, Shop::class.java, ::LocalShop).expect(expected) { runBlocking { scenario(it) } }

    private fun CoroutineScope.whenStarted(call: suspend (suspend () -> Unit) -> Unit): Deferred<Job> {
        val started = CompletableDeferred<Job>()
        launch { val job = coroutineContext.job; call { started.complete(job) } }
        return started
    }

    @Test
    fun returnsAfterSuspending() = expect("[4, 12]") { listOf(it.price("bolt"), it.price("bolt", 3)) }

    @Test
    fun throwsWhatTheFunctionThrows() {
        for (late in listOf(false, true)) {
            for (cause in listOf(IOException("out"), CancellationException("off"), CompletionException(IOException("in")))) {
                expect("$cause ${cause.cause}") { shop ->
                    runCatching { shop.fail(cause, late) }.exceptionOrNull()?.let { "$it ${it.cause}" }
                }
            }
        }
    }

    @Test
    fun returnsValueClassesWhetherOrNotItSuspends() {
        for (late in listOf(false, true)) {
            expect("[Sku(code=a), null, Success(7), Success(null), false, null]") {
                listOf(
                    it.sku("a", late), it.sku(null, late),
                    it.attempt("7", late), it.attempt(null, late), it.attempt("x", late).isSuccess, it.absent(),
                )
            }
        }
    }

    @Test
    fun aCancelledCallerWaitsForTheCleanUp() = expect("cleaned up") { shop ->
        whenStarted { shop.hang(it) }.await().cancelAndJoin()
        shop.log()
    }

    @Test
    fun aTimeoutKnowsItsOwnCancellation() = expect("null") { withTimeoutOrNull(50) { it.hang {} } }

    @Test
    fun aFunctionMayIgnoreItsCancellation() = expect("[on the caller's thread: true, finished]") { shop ->
        val events = mutableListOf<String>()
        val thread = Thread.currentThread()
        whenStarted { started ->
            events += shop.finishAnyway(started) { yield(); events += "on the caller's thread: ${Thread.currentThread() == thread}" }
        }.await().cancelAndJoin()
        events
    }

    @Test
    fun aCallerThatIsAlreadyCancelledGetsNoFurtherThanItsFirstSuspension() = expect("[Sku(code=a), 0]") { shop ->
        var sku: Sku? = null
        launch { cancel(); sku = shop.sku("a", false); shop.increment() }.join()
        listOf(sku, shop.state().value)
    }

    @Test
    fun theServerCancelsACallback() = expect("gave up, true") { shop ->
        var isRunning = false
        val outcome = shop.giveUpOn { isRunning = true; try { awaitCancellation() } finally { isRunning = false } }
        "$outcome, ${!isRunning}"
    }

    @Test
    fun aCallbackRunsInItsCallersContext() = expect("[0 till true 4, 1 till true 4]") { shop ->
        val thread = Thread.currentThread()
        withContext(CoroutineName("till")) {
            buildList {
                shop.each(2) {
                    val name = currentCoroutineContext()[CoroutineName]?.name
                    add("$it $name ${Thread.currentThread() == thread} ${shop.price("bolt")}")
                }
            }
        }
    }

    @Test
    fun aSuspendLambdaIsAValue() = expect("[6, 4]") { shop ->
        listOf(shop.doubler()(3), shop.inBackground { delay(1); 4 })
    }

    @Test
    fun deferredValuesAndChannelsAreAwaited() = expect("[7, 7, [1, 2]]") { shop ->
        listOf(shop.pending().await(), awaitAll(shop.pending()).single(), buildList { for (each in shop.channel()) add(each) })
    }

    @Test
    fun resumedCallsTakeTurns() = expect("50") { shop ->
        List(50) { launch { shop.increment() } }.joinAll()
        shop.state().value
    }

    @Test
    fun aFlowIsColdAndKeepsInStep() = expect("[1, 1, 2, 2] made 1, made 2, closed") { shop ->
        "${shop.numbers().transform { emit(it); emit(it) }.take(4).toList()} ${shop.log()}"
    }

    @Test
    fun aFlowsFailureIsCaughtOnlyDownstream() = expect("[1, 2, 3, 4, -1] mine") { shop ->
        val all = shop.numbers().catch { emit(-1) }.flowOn(Dispatchers.Default).toList()
        val own = runCatching { shop.numbers().catch { emit(-1) }.collect { error("mine") } }
        "$all ${own.exceptionOrNull()?.message}"
    }

    @Test
    fun aFlowIsAnArgument() = expect("6") { it.sum(flow { for (number in 1..9) emit(number) }) }

    @Test
    fun aStateFlowIsWatched() = expect("2") { shop ->
        val seen = async { shop.state().buffer().first { it == 2 } }
        repeat(2) { shop.increment() }
        seen.await()
    }

    @Test
    fun otherPeersSeeAMethodThatReturnsAFuture() {
        val connection = peers.connect(peers.serve(LocalShop()))
        assertThat(connection.root(FutureShop::class.java).price("bolt", 2).join()).isEqualTo(8)
        assertThat((connection.root().call("price", "bolt", 3) as CompletableFuture<*>).join()).isEqualTo(12)
        assertThat(connection.root().members().single { it.name == "price" }.kind).isEqualTo(Member.Kind.ASYNC_METHOD)
    }

    @Test
    fun aLostConnectionEndsBothCoroutines(): Unit = runBlocking {
        val local = LocalShop()
        val shop = peers.proxy(Yonder.builder().closeGrace(Duration.ZERO), Shop::class.java, local)
        var failure: Throwable? = null
        val call = whenStarted { failure = runCatching { shop.hang(it) }.exceptionOrNull() }.await()
        withContext(Dispatchers.IO) { peers.clientEnd().close() }
        call.join()
        assertThat(failure).isInstanceOf(MayHaveRunException::class.java)
        Peers.eventually("the server's coroutine has ended") { local.log() == "cleaned up" }
    }

    @Test
    fun aCancelledCallerDoesNotWaitForAPeerThatIsStuck(): Unit = runBlocking {
        val stuck = CountDownLatch(1)
        val shop = peers.proxy(Shop::class.java, object : Shop by LocalShop() {
            override suspend fun increment() = stuck.await()
        })
        assertThat(withTimeoutOrNull(10) { shop.increment() }).isNull()
        stuck.countDown()
    }

    @Test
    fun anExecutorRunsEveryStep(): Unit = runBlocking {
        uiThread().use { ui ->
            val shop = peers.proxy(Yonder.builder().dispatcher(Dispatcher.on(ui.executor)), Shop::class.java, object : Shop by LocalShop() {
                override suspend fun sku(code: String?, late: Boolean): Sku {
                    delay(1)
                    return Sku(Thread.currentThread().name)
                }
            })
            assertThat(shop.sku(null, true)?.code).startsWith("ui")
        }
    }

    private fun uiThread() =
        Executors.newSingleThreadExecutor { Thread(it, "ui") }.asCoroutineDispatcher()
}
