// Reloads the page when Trunk has rebuilt it, and says when it could not. Trunk's own script for
// this is inline, which the page's content security policy forbids.

const RETRY_MS = 1000;

const notice = document.createElement("p");
notice.role = "alert";
notice.textContent = "The build failed, so this page is out of date. The terminal has the error.";
notice.style.cssText = "position: fixed; inset: auto 0 0; z-index: 99; margin: 0; padding: 1em";
notice.style.background = "darkred";
notice.style.color = "white";

function listen() {
  const socket = new WebSocket(`ws://${location.host}/.well-known/trunk/ws`);
  socket.onmessage = (event) => {
    const { type } = JSON.parse(event.data);
    if (type === "reload") location.reload();
    if (type === "buildFailure") document.body.append(notice);
  };
  socket.onclose = reloadWhenServed;
}

/** Waits for `cargo xtask dev` to be started again. */
function reloadWhenServed() {
  const retry = () => setTimeout(reloadWhenServed, RETRY_MS);
  fetch("./").then((page) => (page.ok ? location.reload() : retry()), retry);
}

listen();
