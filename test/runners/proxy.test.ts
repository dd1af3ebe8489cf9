import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { createServer as createTlsServer } from "node:tls";
import { proxyFor } from "../../src/runners/proxy.ts";
import { modelServer } from "../support/model-server.ts";
import { tempFolder } from "../support/repo.ts";
import { calibrate, passWith, ratesRepo, scripted } from "./calibration.ts";
import { serveApi, useEnvironment } from "./support.ts";

async function listening(server) {
  server.on("connection", (socket) => socket.unref());
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `127.0.0.1:${server.address().port}`;
}

function relay(socket, url) {
  const onward = connect(new URL(url).port, "127.0.0.1").unref();
  socket.pipe(onward).pipe(socket);
  for (const end of [socket, onward]) end.on("error", () => {});
}

/** A proxy on loopback. `seen` holds the method of each request; `login` is what it asks for. */
async function proxyServer(login) {
  const seen = [];
  const admits = ({ method, headers }) => {
    seen.push(method);
    return !login || headers["proxy-authorization"] === `Basic ${btoa(login)}`;
  };
  const server = createServer((asked, response) => {
    if (!admits(asked)) return response.writeHead(407).end();
    const { url, method, headers } = asked;
    const answer = (from) => from.pipe(response.writeHead(from.statusCode, from.headers));
    asked.pipe(request(url, { method, headers }, answer));
  }).on("connect", (asked, socket) => {
    if (!admits(asked)) return socket.end("HTTP/1.1 407 No\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    relay(socket, `http://${asked.url}`);
  });
  return { host: await listening(server), seen };
}

const [key, cert] = ["key.pem", "cert.pem"].map((name) => join(tempFolder(), name));
const SELF_SIGNED =
  "req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
const { status } = spawnSync("openssl", [...SELF_SIGNED.split(" "), "-keyout", key, "-out", cert]);
const skip = status !== 0 && "needs openssl, to make a certificate";

/** The address of the same server behind TLS. */
async function secured(url) {
  const options = { key: readFileSync(key), cert: readFileSync(cert) };
  return `https://${await listening(createTlsServer(options, (socket) => relay(socket, url)))}`;
}

test("each scheme has its own proxy, and a local server gets none that is on another machine", () => {
  const [plain, secure] = ["http://plain.example:3128", "http://secure.example:3128"];
  useEnvironment({ HTTP_PROXY: plain, HTTPS_PROXY: secure });
  const servers = [
    "http://a.example",
    "https://a.example",
    "http://localhost:11434",
    "http://[::1]",
  ];
  assert.deepEqual(servers.map(proxyFor), [plain, secure, undefined, undefined]);
});

const reviewer = ({ system, task }) => scripted(`${system}\n${task}`);

for (const [runner, api] of [
  ["anthropic", "messages"],
  ["openai", "chat/completions"],
]) {
  async function keeps(server, baseUrl, env) {
    const pass = passWith({ runner, model: "m", baseUrl });
    const { report, stderr } = await calibrate(ratesRepo(), {
      pass,
      env: { ...server.env, ...env },
    });
    assert.equal(report?.verdict, "keep", stderr);
  }

  test(`${runner} completes a calibration through HTTP_PROXY, with a login`, async () => {
    const [server, proxy] = [await modelServer(reviewer), await proxyServer("me:p@ss")];
    await keeps(server, server.url, { HTTP_PROXY: `http://me:p%40ss@${proxy.host}` });
    assert.deepEqual(proxy.seen, Array(server.calls.length).fill("POST"));
  });

  test(`${runner} completes a calibration through HTTPS_PROXY's tunnel`, { skip }, async () => {
    const [server, proxy] = [await modelServer(reviewer), await proxyServer()];
    const env = { HTTPS_PROXY: `http://${proxy.host}`, NODE_EXTRA_CA_CERTS: cert };
    await keeps(server, await secured(server.url), env);
    assert.deepEqual([...new Set(proxy.seen)], ["CONNECT"]);
  });

  test(`${runner} heeds NO_PROXY, and a proxy written as curl takes it`, async () => {
    const { host, seen } = await proxyServer();
    for (const [NO_PROXY, requests] of [
      ["example.com, 127.0.0.1", 0],
      ["example.com", 1],
    ]) {
      const { review } = await serveApi(api, () => "Fine.", {}, { http_proxy: host, NO_PROXY });
      assert.deepEqual([(await review()).output, seen.length], ["Fine.", requests]);
    }
  });

  test(`${runner} names a proxy that refuses it or is no address, but not its password`, async () => {
    const { host } = await proxyServer("me:right");
    const through = (HTTP_PROXY) => serveApi(api, () => "Fine.", {}, { HTTP_PROXY });
    const { cause, detail } = await (await through(`http://me:hunter2@${host}`)).review();
    assert.equal(cause, "server-error");
    assert.match(detail, /^(?!.*hunter2).*proxy/i);
    await assert.rejects(through("http://me:hunter2@"), {
      name: "InputError",
      message: /^HTTP_PROXY is not the address(?!.*hunter2)/,
    });
  });
}
