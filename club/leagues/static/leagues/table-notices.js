// A knockout at another table can make a move due at this one, so the scorekeeper's notices follow the whole club.

const notices = document.querySelector(".table-notices");
let stream;
let seen = "";

function follow() {
  stream?.close();
  // A browser has only six connections to a server, so a hidden tab holds none.
  if (document.hidden) return;
  stream = new EventSource(`${notices.dataset.changes}?seen=${seen}`);
  stream.addEventListener("changed", ({ data }) => {
    seen = data;
    notices.dispatchEvent(new Event("club-changed"));
    follow(); // a stream tells of one change only
  });
}

document.addEventListener("visibilitychange", follow);
addEventListener("online", follow);
follow();
