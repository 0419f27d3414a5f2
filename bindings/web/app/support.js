// Says so if the browser cannot run the page. It is written for the oldest browsers, and runs before all other scripts.
(function () {
  function apologise() {
    var notice = document.getElementById("unsupported");
    // The page removes the notice once it has started.
    if (notice) notice.style.display = "block";
  }

  var hasStyles = window.CSS && CSS.supports("container-type", "size") && CSS.supports("height", "1dvh");
  if (!hasStyles || !window.WebAssembly || !window.Worker || !window.DecompressionStream || !window.HTMLDialogElement) apologise();
  window.addEventListener("error", apologise);
  window.addEventListener("unhandledrejection", apologise);
})();
