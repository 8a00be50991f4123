// Keeps a fight's stream open. A browser allows a site six connections, so a tab in the background only looks in.

export function follow(address, hear, connected) {
  let stream = null;
  let later = null;

  function after(seconds, act) {
    clearTimeout(later);
    later = setTimeout(act, seconds * 1000);
  }

  function rest() {
    stream.close();
    after(30, listen);
  }

  function listen() {
    stream?.close();
    clearTimeout(later);
    stream = new EventSource(address());
    stream.onmessage = hear;
    stream.onopen = () => {
      connected(true);
      if (document.hidden) after(3, rest);
    };
    stream.onerror = () => {
      connected(false);
      // A browser resumes a dropped stream by itself, but gives up on one that is refused.
      if (stream.readyState === EventSource.CLOSED) after(3, listen);
    };
  }

  listen();
  document.addEventListener("visibilitychange", () => (document.hidden ? rest() : listen()));
  addEventListener("online", listen);
}
