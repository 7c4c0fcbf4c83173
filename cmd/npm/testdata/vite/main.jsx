import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import Page from "./app/page.jsx";

createRoot(document.getElementById("app")).render(<StrictMode><Page /></StrictMode>);
