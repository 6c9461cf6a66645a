import { describe, expect, test } from "vitest";
import { httpTransport, sleep } from "../../plugin/cli/model/http.mts";
import { embed } from "../../plugin/src/shell/model/run";
import { cli, cliOk, newEngine, tempVault } from "../support";
import { HANG_UP, modelServer, Raw, wrap } from "../support/model-server";
import { careful, FILES, firstMilestone, LONG_TRANSCRIPT, setUp } from "./session";

const KEY = "sk-test-0123456789abcdef";
const env = { SESSION_DEBRIEF_API_KEY: KEY };
const SCHEMA = {
  type: "object",
  properties: { greeting: { type: "string" } },
  required: ["greeting"],
  additionalProperties: false,
};
const RESPONSE_FORMAT = { type: "json_schema", json_schema: { name: "answer", strict: true, schema: SCHEMA } };
const MESSAGES = [
  { role: "system", content: expect.stringContaining('"greeting": string') },
  { role: "user", content: expect.any(String) },
];

async function testRequest(provider: string) {
  const server = await modelServer(() => ({ greeting: "Hello" }));
  expect(await cliOk(tempVault({}), ["models", ...server.flags(provider)], { env })).toBe("test-model works.\n");
  expect(server.requests).toHaveLength(1);
  return server.requests[0];
}

describe("the wire format", () => {
  test("of Ollama sets the context size and forbids truncation", async () => {
    const { path, body } = await testRequest("ollama");
    expect(path).toBe("/api/chat");
    expect(body).toEqual({
      model: "test-model",
      messages: MESSAGES,
      format: SCHEMA,
      stream: false,
      think: false,
      truncate: false,
      shift: false,
      options: { num_ctx: 16384, num_predict: 4352, temperature: 0.2 },
    });
  });

  test("of Anthropic has a top-level system prompt and its own key header", async () => {
    const { path, headers, body } = await testRequest("anthropic");
    expect(path).toBe("/v1/messages");
    expect(headers).toMatchObject({ "x-api-key": KEY, "anthropic-version": "2023-06-01" });
    expect(headers.authorization).toBeUndefined();
    expect(body).toEqual({
      model: "test-model",
      max_tokens: 32000,
      system: MESSAGES[0].content,
      messages: [MESSAGES[1]],
      output_config: { format: { type: "json_schema", schema: SCHEMA }, effort: "low" },
    });
  });

  test.each([
    ["openai", { max_completion_tokens: 32000, reasoning_effort: "low" }],
    ["gemini", { max_tokens: 32000, reasoning_effort: "low" }],
    ["lm-studio", { max_tokens: 4608 }],
    ["compatible", { max_tokens: 4608 }],
    ["llama-cpp", { max_tokens: 2304, reasoning_effort: "none" }],
    [
      "openrouter",
      {
        max_tokens: 32000,
        reasoning: { effort: "low" },
        provider: { require_parameters: true },
        plugins: [{ id: "context-compression", enabled: false }],
      },
    ],
  ])("of %s holds no field that it would reject", async (provider, own) => {
    const { method, path, headers, body } = await testRequest(provider);
    expect([method, path]).toEqual(["POST", "/v1/chat/completions"]);
    expect(headers).toMatchObject({ authorization: `Bearer ${KEY}`, "content-type": "application/json" });
    expect(body).toEqual({ model: "test-model", messages: MESSAGES, response_format: RESPONSE_FORMAT, ...own });
  });
});

test.each([
  ["ollama", "/api/tags", { models: [{ name: "b:8b" }, { name: "a:1b" }] }],
  ["openai", "/v1/models", { data: [{ id: "b:8b" }, { id: "a:1b" }] }],
  ["anthropic", "/v1/models?limit=1000", { data: [{ id: "b:8b" }, { id: "a:1b" }] }],
])("%s lists its models", async (provider, path, body) => {
  const server = await modelServer(() => HANG_UP, { [path]: body });
  const listed = await cliOk(tempVault({}), ["models", "--provider", provider, "--base-url", server.url]);
  expect(listed).toBe("a:1b\nb:8b\n");
  expect([server.lookups, server.requests]).toEqual([[path], []]);
});

test.each([
  ["ollama", "/v1/", "/api/chat"],
  ["compatible", "/", "/v1/chat/completions"],
  ["compatible", "/proxy/v2/chat/completions", "/proxy/v2/chat/completions"],
])("an address of %s that ends in %s is understood", async (provider, typed, path) => {
  const server = await modelServer(() => ({ greeting: "Hello" }));
  await cliOk(tempVault({}), ["models", "--provider", provider, "--model", "m", "--base-url", server.url + typed]);
  expect(server.requests[0].path).toBe(path);
});

test("an address that holds a key is turned down without repeating it", async () => {
  const server = await modelServer(() => ({}));
  const flags = ["--provider", "compatible", "--base-url", `${server.url}/v1?key=${KEY}`];
  const { code, stderr } = await cli(tempVault({}), ["models", ...flags]);
  expect([code, server.requests]).toEqual([1, []]);
  expect(stderr).toContain("must not hold a password, a key or a query");
  expect(stderr).not.toContain(KEY);
});

test("one provider's key is not sent to another", async () => {
  const server = await modelServer(() => ({ greeting: "Hello" }));
  const options = { env: { OPENAI_API_KEY: KEY } };
  await cliOk(tempVault({}), ["models", ...server.flags("compatible")], options);
  await cliOk(tempVault({}), ["models", ...server.flags("openai")], options);
  expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, `Bearer ${KEY}`]);
});

describe("the context size is asked of the server", () => {
  async function debriefWith(provider, pages) {
    const server = await modelServer(firstMilestone, pages);
    const vault = tempVault({ ...FILES, "game.txt": LONG_TRANSCRIPT.repeat(3) });
    return { server, debrief: (...more) => cli(vault, ["debrief", "game.txt", ...server.flags(provider), ...more]) };
  }
  const loaded = (context_length) => ({
    models: [
      {
        key: "test-model",
        max_context_length: 262_144,
        loaded_instances: [{ id: "test-model", config: { context_length } }],
      },
    ],
  });
  const listed = (entry) => ({
    data: [
      { id: "other", context_length: 5000 },
      { id: "test-model", ...entry },
    ],
  });

  test.each([
    ["lm-studio", "/api/v1/models", loaded(40_000), 20_512],
    ["llama-cpp", "/props", { default_generation_settings: { n_ctx: 40_000 } }, 10_256],
    ["openrouter", "/v1/models", listed({ context_length: 900_000, top_provider: { context_length: 40_000 } }), 20_512],
    ["compatible", "/v1/models", listed({ max_model_len: 40_000 }), 20_512],
  ])("%s tells it, and a saved reply is then found without asking", async (provider, path, page, limit) => {
    const { server, debrief } = await debriefWith(provider, { [path]: page });
    expect([(await debrief()).code, (await debrief()).code]).toEqual([0, 0]);
    expect([server.lookups, server.requests.map(({ body }) => body.max_tokens)]).toEqual([[path], [limit]]);
  });

  test("unless it is set", async () => {
    const { server, debrief } = await debriefWith("lm-studio", {});
    expect([(await debrief("--context-size", "40000")).code, server.lookups]).toEqual([0, []]);
  });

  test("and one that is too small is named", async () => {
    const { server, debrief } = await debriefWith("lm-studio", { "/api/v1/models": loaded(2048) });
    expect([(await debrief()).stderr, server.requests]).toEqual([
      expect.stringContaining("context of 2048 tokens"),
      [],
    ]);
  });
});

test.each([
  ["ollama", { prompt_eval_count: 31_200, eval_count: 900 }],
  ["anthropic", { usage: { input_tokens: 31_200, output_tokens: 900 } }],
  ["openai", { usage: { prompt_tokens: 31_200, completion_tokens: 900, total_tokens: 32_100 } }],
  ["gemini", { usage: { prompt_tokens: 31_200, completion_tokens: 400, total_tokens: 32_100 } }],
])("the tokens that %s counted are reported", async (provider, counts) => {
  const { debrief } = await setUp(
    (request) => new Raw(200, { ...wrap(request.path, careful(request)), ...counts }),
    {},
    provider,
  );
  expect((await debrief()).stderr).toContain("The model read 31,200 tokens and wrote 900, in 1 request.");
});

describe("embedding", () => {
  const texts = Array.from({ length: 40 }, (_, index) => "x".repeat(index + 1));
  const access = (provider, baseUrl, agrees = true) => ({
    config: { provider, baseUrl, model: "embedder" },
    key: null,
    transport: httpTransport,
    sleep,
    consent: async () => agrees,
    exchange: async () => null,
  });

  test.each([
    ["ollama", "/api/embed", (input) => ({ embeddings: input.map((text) => [text.length, 1]) })],
    [
      "openai",
      "/v1/embeddings",
      (input) => ({ data: input.map((text, index) => ({ index, embedding: [text.length, 1] })).reverse() }),
    ],
  ])("with %s gives a vector for each text, in order", async (provider, path, reply) => {
    const server = await modelServer(({ body }) => new Raw(200, reply(body.input)));
    const vectors = await embed(newEngine(), texts, "some texts", access(provider, server.url));
    expect(vectors).toEqual(texts.map((text) => [text.length, 1]));
    expect(server.requests.map((request) => request.path)).toEqual([path, path]);
  });

  test("of a query does not wait for a busy server", async () => {
    const server = await modelServer(() => new Raw(503, {}));
    await expect(embed(newEngine(), ["owl"], "a query", access("ollama", server.url))).rejects.toThrow("is busy");
    expect(server.requests).toHaveLength(1);
  });

  test("sends nothing without consent, and takes no reply that lacks a vector", async () => {
    const server = await modelServer(() => new Raw(200, { embeddings: [[1]] }));
    expect(await embed(newEngine(), texts, "some texts", access("ollama", server.url, false))).toBeNull();
    expect(server.requests).toEqual([]);
    const asked = embed(newEngine(), texts, "some texts", access("ollama", server.url));
    await expect(asked).rejects.toThrow("does not hold one vector for each text");
  });
});
