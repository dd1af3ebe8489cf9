// Sends the API runners' requests through the proxy that the environment names.

import { InputError } from "../model/errors.ts";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\]|0\.0\.0\.0)$/;

/** A `fetch` for one server that heeds HTTPS_PROXY, HTTP_PROXY and NO_PROXY. Node's own does not. */
export async function fetchFor(server: string): Promise<typeof fetch> {
  const proxy = proxyFor(server);
  // undici is slow to load, and most users have no proxy.
  if (!proxy) return fetch;
  const { default: undici } = await import("undici");
  const dispatcher = new undici.EnvHttpProxyAgent({
    httpProxy: proxy,
    httpsProxy: proxy,
    // Only https goes through a tunnel: many proxies open one to no other port than 443.
    proxyTunnel: false,
  });
  // Node's types for fetch are those of an older undici.
  const send = undici.fetch as unknown as (url: unknown, init: object) => Promise<Response>;
  return (url, init) => send(url, { ...init, dispatcher });
}

/** The proxy for a server, unless NO_PROXY exempts it. */
export function proxyFor(server: string): string | undefined {
  const { protocol, hostname } = new URL(server);
  const proxy = (protocol === "https:" && proxyIn("HTTPS_PROXY")) || proxyIn("HTTP_PROXY");
  // A proxy on another machine cannot reach a server on this one.
  const unreachable = proxy && LOOPBACK.test(hostname) && !LOOPBACK.test(new URL(proxy).hostname);
  return unreachable ? undefined : proxy;
}

/** As for curl, the name may be in lower case and the scheme left out. */
function proxyIn(variable: string): string | undefined {
  const value = (process.env[variable.toLowerCase()] || process.env[variable])?.trim();
  if (!value) return undefined;
  const address = value.includes("://") ? value : `http://${value}`;
  if (/^(https?|socks5?):/i.test(address) && URL.canParse(address)) return address;
  // The value is not shown: it may hold a password.
  throw new InputError(
    `${variable} is not the address of an HTTP or SOCKS5 proxy.`,
    "Write one such as http://proxy.example.com:3128, or unset it.",
  );
}
