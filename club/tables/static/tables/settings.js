// Picking a variant also picks its usual betting structure, unless that was set by hand.

for (const variant of document.querySelectorAll("select:has([data-betting])")) {
  const betting = variant.form.elements[variant.name.replace("variant", "betting")];
  const usual = () => variant.selectedOptions[0].dataset.betting ?? "";
  let suggested = usual();
  variant.addEventListener("change", () => {
    if (["", suggested].includes(betting.value)) betting.value = usual();
    suggested = usual();
  });
}
