import "./polyfills.ts";
import { startServer } from "@ndrange/language-server/node";

startServer();
