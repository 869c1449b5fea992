// A tap on something that cannot be picked shows the reason in its `data-why`.

import { $, create, on, onChange, shown, write } from "./state.js";

const reason = $("#under-board").appendChild(create("p", { id: "why", role: "status" }));

on("click", "#stage", (_, { target }) => write(reason, target.closest("[data-why]")?.dataset.why ?? ""));
onChange((before) => shown().position !== shown(before).position && write(reason, ""));
