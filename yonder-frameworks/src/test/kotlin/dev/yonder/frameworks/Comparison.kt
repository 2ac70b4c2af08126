package dev.yonder.frameworks

import dev.yonder.Peers
import dev.yonder.Yonder
import dev.yonder.YonderBuilder
import dev.yonder.agent.Agent
import dev.yonder.api.RefusedException
import org.assertj.core.api.Assertions.assertThat

/** Runs a scenario on a new local service, and on a proxy of another at each level of trust. */
class Comparison<T : Any> @JvmOverloads constructor(
    private val peers: Peers,
    private val api: Class<T>,
    private val service: () -> T,
    private val options: () -> YonderBuilder = Yonder::builder,
) {
    fun expect(expected: String, scenario: (T) -> Any?) = compare(expected, scenario) { _, _ -> false }

    /** Without the agent, a refusal that names its flag will do too. */
    fun expectWithAgent(expected: String, scenario: (T) -> Any?) =
        compare(expected, scenario) { refusal, _ -> asksForAgent(refusal) }

    /** The same, and without trust a refusal that names that. */
    fun expectWithTrust(expected: String, scenario: (T) -> Any?) =
        compare(expected, scenario) { refusal, isTrusted -> asksForAgent(refusal) || (!isTrusted && "trustPeers()" in refusal) }

    private fun asksForAgent(refusal: String) = !Agent.isInstalled() && "-javaagent" in refusal

    private fun compare(expected: String, scenario: (T) -> Any?, isFair: (refusal: String, isTrusted: Boolean) -> Boolean) {
        assertThat(scenario(service()).toString()).describedAs("locally").isEqualTo(expected)
        for (isTrusted in listOf(true, false)) {
            val builder = if (isTrusted) options().token("a token for the tests").trustPeers() else options()
            try {
                val proxy = peers.proxy(builder, api, service())
                assertThat(scenario(proxy).toString()).describedAs("trusted: $isTrusted").isEqualTo(expected)
            } catch (refusal: RefusedException) {
                if (!isFair(refusal.message.orEmpty(), isTrusted)) {
                    throw AssertionError("trusted: $isTrusted: $refusal", refusal)
                }
            }
        }
    }
}
