// Runs before the page's own scripts. It tells a test when the page is at rest, and can hold back
// the server's answers.
{
  let pending = 0;
  let gate = null;
  let sentAt = 0;
  const count = (promise) => {
    pending++;
    return promise.finally(() => pending--);
  };
  const counted = (owner, name) => {
    const original = owner[name];
    owner[name] = function (...given) {
      return count(original.apply(this, given));
    };
  };
  counted(Response.prototype, "json");
  counted(HTMLImageElement.prototype, "decode");

  const send = fetch;
  globalThis.fetch = (address, options) => {
    if (options?.method !== "POST") return send(address, options);
    if (address !== "step") sentAt = Date.now();
    const held = gate?.promise;
    // A held request has no deadline, or a slow machine would see it time out.
    const sent = send(address, held ? { ...options, signal: null } : options);
    return count(sent.then((answer) => Promise.resolve(held).then(() => answer)));
  };

  const frame = () => new Promise(requestAnimationFrame);
  const busy = () =>
    document.getAnimations().some((each) => each.playState === "running") ||
    (!gate && (pending || document.querySelector("[aria-busy=true]")));

  globalThis.probe = {
    hold() {
      gate = Promise.withResolvers();
    },
    release() {
      gate.resolve();
      gate = null;
    },
    /** Two frames, as a change of layout moves the map in the next. */
    async rest() {
      for (let calm = 0; calm < 2; calm = busy() ? 0 : calm + 1) await frame();
    },
    /** The page takes a Confirm soon after the last for a double tap. */
    async pastDoubleTap() {
      while (Date.now() - sentAt < 500) await frame();
    },
  };
}
