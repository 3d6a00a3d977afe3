// On a slow network a page is drawn before its modules arrive. What is done meanwhile waits for them,
// where a button would have done nothing, and a form would have gone to an address that has no page.

{
  const deeds = [];

  const hold = (event) => {
    const { type, target, submitter } = event;
    const origin = target.closest(type === "submit" ? "form[data-act]" : "button[data-post]");
    if (!origin) return;
    event.preventDefault();
    deeds.push(() => (type === "submit" ? origin.requestSubmit(submitter) : origin.click()));
  };

  const release = () => {
    for (const type of ["click", "submit"]) document.removeEventListener(type, hold);
    for (const deed of deeds) deed();
  };

  for (const type of ["click", "submit"]) document.addEventListener(type, hold);
  // Later, so that the modules have heard of it too.
  document.addEventListener("retinue:painted", () => queueMicrotask(release), { once: true });
}
