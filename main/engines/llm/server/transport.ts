import { once } from "node:events";
import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Failure } from "../../../../shared/errors.ts";
import { trustedCertificates } from "../../../support/network/request.ts";
import { patience } from "../chat.ts";
import { isLoopback, mayRedirect } from "./address.ts";

export interface Answer {
  status: number;
  headers: IncomingMessage["headers"];
  body: string;
}

const MOST_REDIRECTS = 3;
const LONGEST_BODY = 16 * 2 ** 20;

export const apiKey = (): string | undefined => process.env.INTERLINE_API_KEY?.trim() || undefined;

async function bodyOf(response: IncomingMessage): Promise<string> {
  let body = "";
  for await (const chunk of response.setEncoding("utf8")) {
    body += chunk;
    if (body.length > LONGEST_BODY) return "";
  }
  return body;
}

/**
 * A GET, or a POST of JSON. Text for a server on this machine never goes through a proxy, whatever the environment says.
 */
export async function send(address: string, json: unknown, stop: AbortSignal): Promise<Answer> {
  const timeout = AbortSignal.timeout(patience());
  const key = apiKey();
  const options = {
    method: json ? "POST" : "GET",
    signal: AbortSignal.any([stop, timeout]),
    headers: { "content-type": "application/json", ...(key && { authorization: `Bearer ${key}` }) },
  };
  try {
    for (let url = new URL(address), redirects = 0; ; redirects++) {
      const { Agent, request } = url.protocol === "https:" ? https : http;
      const agent = new Agent({
        proxyEnv: isLoopback(url) ? undefined : process.env,
        ca: url.protocol === "https:" ? trustedCertificates() : undefined,
      });
      const sent = request(url, { ...options, agent }).end(json ? JSON.stringify(json) : undefined);
      // What goes wrong after the headers also ends the body, which reports it.
      const [response] = (await once(
        sent.on("error", () => undefined),
        "response",
      )) as IncomingMessage[];
      const { statusCode: status = 0, headers } = response;
      const body = await bodyOf(response);
      const next = status >= 300 && status < 400 && URL.parse(headers.location ?? "", url.href);
      if (!next || redirects === MOST_REDIRECTS) return { status, body, headers };
      if (!mayRedirect(url, next)) throw new Failure("redirectRefused", { host: next.host });
      url = next;
    }
  } catch (error) {
    if (stop.aborted) throw new Failure("interrupted");
    throw timeout.aborted ? new Failure("serverSilent") : error;
  }
}
