import "./choice.js";
import "./controls.js";
import "./live.js";
