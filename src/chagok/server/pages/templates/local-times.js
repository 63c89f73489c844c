// Times are written in UTC. If scripts are allowed, this puts them in the reader's own zone.
for (const element of document.querySelectorAll("time")) {
  const timeStyle = "dayOnly" in element.dataset ? undefined : "short";
  const { lang } = document.documentElement;
  const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? lang;
  element.title = element.textContent;
  element.textContent = new Date(element.dateTime).toLocaleString(locale, {
    dateStyle: "medium",
    timeStyle,
  });
}
