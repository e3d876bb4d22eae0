// A web space says nothing of how long its files stay good, so a browser guesses, and could show
// last week's list of lessons. These few small files are asked for afresh; the rest stay cached.
{
  const fetchAsUsual = window.fetch;
  const CHANGING = /\/(jupyter-lite\.json$|api\/contents\/|files\/)/;
  window.fetch = (address, options) => {
    const changing = typeof address === "string" && CHANGING.test(address);
    return fetchAsUsual(address, changing ? { ...options, cache: "no-cache" } : options);
  };
}
