// Dropped files and folders, and a bar while they are sent. The form also works without this.

import { causeOf, clearFailure, NO_ANSWER, showFailure } from "../burncard/failures.js";

const form = document.getElementById("upload");
const input = form.elements.file;
const button = form.querySelector("button");
const bar = document.getElementById("upload-progress");

function refuse(cause) {
  showFailure(cause);
  bar.hidden = true;
  button.disabled = false;
}

async function* filesIn(entry) {
  if (entry.isFile) {
    yield await new Promise((resolve, reject) => entry.file(resolve, reject));
    return;
  }
  const reader = entry.createReader();
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  // A folder is listed a hundred entries at a time.
  for (let entries = await next(); entries.length; entries = await next()) {
    for (const inner of entries) {
      if (!/^(\.|__macosx$|thumbs\.db$|desktop\.ini$)/i.test(inner.name)) yield* filesIn(inner);
    }
  }
}

async function takeDrop(transfer) {
  // The items are only readable until the first await.
  const items = [...transfer.items].map((item) => item.webkitGetAsEntry() ?? item.getAsFile());
  const chosen = new DataTransfer();
  for (const item of items.filter(Boolean)) {
    for await (const file of item instanceof File ? [item] : filesIn(item)) chosen.items.add(file);
  }
  input.files = chosen.files;
  form.requestSubmit();
}

function overLimit(files) {
  const { mostFiles, mostBytes } = form.dataset;
  const bytes = files.reduce((sum, file) => sum + file.size, 0);
  if (files.length > mostFiles) return `An upload holds at most ${mostFiles} files. Zip them first.`;
  if (bytes > mostBytes) return `An upload is at most ${mostBytes / 2 ** 20} MB. Zip it first.`;
  return null;
}

function causeIn({ status, response }) {
  const page = new DOMParser().parseFromString(response, "text/html");
  const told = status === 200 && page.querySelector("#upload :is([role=alert], .errorlist)");
  return told ? told.textContent : causeOf(status, response);
}

function send() {
  const data = new FormData(form);
  // As a file, pasted text may be as long as any other. But a File is always saved as UTF-8.
  if (!data.get("encoding")) {
    if (data.get("text").trim()) data.append("file", new File([data.get("text")], "Pasted text"));
    data.delete("text");
  }
  const request = new XMLHttpRequest();
  request.open("POST", location.pathname);
  request.setRequestHeader("HX-Request", "true");
  request.upload.onprogress = (sent) => (bar.value = sent.loaded / sent.total);
  request.onerror = () => refuse(NO_ANSWER);
  request.onload = () => {
    const report = request.getResponseHeader("HX-Redirect");
    if (report) location = report;
    else refuse(causeIn(request));
  };
  request.send(data);
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const fault = overLimit([...input.files]);
  if (fault) return refuse(fault);
  clearFailure();
  bar.hidden = false;
  button.disabled = true;
  send();
});

addEventListener("pageshow", () => {
  bar.hidden = true;
  button.disabled = false;
});

for (const name of ["dragover", "dragleave", "drop"]) {
  document.addEventListener(name, (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    form.classList.toggle("dragging", name === "dragover");
    if (name === "drop") takeDrop(event.dataTransfer).catch(() => refuse("These could not be read."));
  });
}
