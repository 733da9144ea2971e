// Leaves empty filters out of the address, which people copy and share.

document.querySelector("form[data-skip-empty]").addEventListener("formdata", ({ formData }) => {
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
});
