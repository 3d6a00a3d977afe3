// On a slow network a page is drawn before its modules arrive. A form sent meanwhile waits for them,
// where the browser would have taken it to an address that has no page.

{
  let waiting;

  const hold = (event) => {
    if (!event.target.matches("form[data-act]")) return;
    event.preventDefault();
    waiting = event;
  };

  const release = () => {
    document.removeEventListener("submit", hold);
    waiting?.target.requestSubmit(waiting.submitter);
  };

  document.addEventListener("submit", hold);
  // Later, so that the modules have heard of it too.
  document.addEventListener("retinue:painted", () => queueMicrotask(release), { once: true });
}
