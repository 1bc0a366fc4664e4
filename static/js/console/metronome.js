// A worker's timer keeps its pace while the page is hidden.

setInterval(() => postMessage(null), 3000);
