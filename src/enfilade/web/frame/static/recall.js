// An address that names no rules gets those last chosen in this browser. This is not a module,
// so that it runs before the page is drawn. choice.js does the remembering.
{
  const asked = new URLSearchParams(location.search);
  const chosen = localStorage.getItem(document.documentElement.dataset.memory);
  if (chosen && !["rules", "house", "packed", "set"].some((name) => asked.has(name))) {
    const query = new URLSearchParams(`${asked}&${chosen}`);
    location.replace(`${location.pathname}?${query}${location.hash}`);
  }
}
