// Requests from the review screen.

export const deck = document.getElementById("deck");

export class Failure extends Error {
  constructor(message, status = 0) {
    super(message);
    this.status = status;
  }
}

const PATIENCE_MS = 20_000;

function query(values) {
  return new URLSearchParams(Object.entries(values).flatMap(([name, value]) => [value].flat().map((each) => [name, each])));
}

// Resolves to the answer's JSON or text. `path` is within the project.
export async function ask(path, values = {}, method = "GET") {
  // The cookie, unlike the page, has the token of a sign-in that was made in another tab.
  const token = document.cookie.match(/(?:^|; )genus_csrf=([^;]+)/)?.[1] ?? "";
  const options = { method, headers: { "HX-Request": "true", "X-CSRFToken": token }, signal: AbortSignal.timeout(PATIENCE_MS) };
  const url = deck.dataset.project + path;
  let response, text;
  try {
    response = await (method === "GET" ? fetch(`${url}?${query(values)}`, options) : fetch(url, { ...options, body: query(values) }));
    text = await response.text();
  } catch {
    throw new Failure(failureOf(0));
  }
  const type = response.headers.get("Content-Type") ?? "";
  if (!response.ok) throw new Failure(failureOf(response.status, type, text), response.status);
  return type.startsWith("application/json") ? JSON.parse(text) : text;
}
