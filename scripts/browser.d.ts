// What the scripts use of a browser beyond TypeScript's own list: the site's events, htmx's, and the keyboard's layout.

interface Call {
  text: string;
  page: string;
  until: string;
  starts_at: string | null;
}

interface DocumentEventMap {
  "live:news": CustomEvent<{ call?: Call }>;
  "htmx:afterRequest": CustomEvent<{ xhr: XMLHttpRequest }>;
}

interface Navigator {
  keyboard?: { getLayoutMap(): Promise<Map<string, string>> };
}
