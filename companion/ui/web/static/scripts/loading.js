// A page's controls do nothing until its scripts have arrived, so they are hidden until then.
// Each page has one script, which imports this one. A browser runs none of them before it has all.

document.documentElement.removeAttribute("data-loading");
