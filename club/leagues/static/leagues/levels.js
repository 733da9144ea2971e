// Adds and removes the rows of a structure. The server checks what they hold.

const editor = document.querySelector("[data-levels]");
const rows = editor.querySelector("ol");
let tapped;

rows.addEventListener("focusin", ({ target }) => (tapped = target.closest("li")));
editor.addEventListener("click", ({ target }) => {
  if (target.matches("[data-remove-row]")) return target.closest("li").remove();
  if (!target.dataset.addRow) return;
  const row = document.getElementById(`new-${target.dataset.addRow}`).content.firstElementChild.cloneNode(true);
  const [minutes, next] = row.querySelectorAll("input");
  minutes.value ||= [...rows.querySelectorAll(".level [name=minutes]")].at(-1)?.value ?? "";
  if (tapped?.isConnected) tapped.after(row);
  else rows.append(row);
  (next.type === "hidden" || !minutes.value ? minutes : next).focus();
});
