import { basename, dirname } from "node:path";
import { Failure } from "../../../shared/errors.ts";
import { request } from "./request.ts";

/** A package's archive. Asks the registry that npm is set to use, with the token that npm has for it. */
export async function downloadPackage(
  name: string,
  version: string,
  signal?: AbortSignal,
): Promise<AsyncIterable<Uint8Array>> {
  const [{ default: registryUrl }, { default: authFor }] = await Promise.all([
    import("registry-auth-token/registry-url.js"),
    import("registry-auth-token"),
  ]);
  const registry = registryUrl(dirname(name));
  const auth = authFor(registry, { recursive: true });
  const headers = auth && { authorization: `${auth.type} ${auth.token}` };
  const response = await request(`${registry}${name}/-/${basename(name)}-${version}.tgz`, { headers, signal });
  if (!response.ok || !response.body)
    throw new Failure("serverAnswered", { host: new URL(registry).host, status: response.status });
  return response.body;
}
