"use strict";
// Students' text reaches the page only through `make`, as text nodes.

const $ = (id) => document.getElementById(id);
const report = JSON.parse(document.querySelector(".overview").textContent);
const detailElements = document.querySelectorAll("script.details");
const { grades } = report;
const everyone = grades.map((_, at) => at);
const TONES = { graded: "quiet", timed_out: "warn", missing: "warn", unreadable: "bad", grader_error: "bad" };

/** `spec` is a tag with classes, like "p.quiet". */
function make(spec, ...children) {
  const [tag, ...classes] = spec.split(".");
  const element = document.createElement(tag);
  element.className = classes.join(" ");
  element.append(...children);
  return element;
}

const button = (spec, onclick, ...children) => Object.assign(make(`button${spec}`, ...children), { onclick });
const number = (value) => (value == null ? "–" : String(Number(value.toFixed(2))));
const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const words = (name) => name.replaceAll("_", " ");
// A staff test's id starts with its file and class, which would crowd out the part that differs.
const brief = (name) => name.replace(/^[^[]*::/, "");
const nameOf = (at) => grades[at].student.name || grades[at].student.key;
const detailsOf = (at) => JSON.parse(detailElements[report.details[at]].textContent);
const statusTag = (status) => make(`span.tag.${TONES[status] ?? "accent"}`, words(status));

/** Fills `parent` a page at a time, so that a large class opens as fast as a small one. */
function paged(parent, items, size, render) {
  let count = 0;
  const showMore = () => {
    const step = count ? Math.max(size, 25) : size;
    parent.append(...items.slice(count, (count += step)).map(render));
    more.textContent = `Show more (${(items.length - count).toLocaleString("en")} left)`;
    more.hidden = count >= items.length;
  };
  const more = button(".more", showMore);
  showMore();
  return more;
}

function studentTable(headings, students, size, cells) {
  const body = make("tbody");
  const more = paged(body, students, size, (at) => {
    const row = make("tr", make("td", make("button.plain.link", nameOf(at))), ...cells(at));
    return Object.assign(row, { onclick: () => openStudent(students, students.indexOf(at)) });
  });
  return [make("table", make("thead", make("tr", ...headings)), body), more];
}

// The overview

function showFigures() {
  document.title = `${report.title}: class report`;
  $("title").textContent = report.title;
  $("about").textContent = `${report.layout} · graded ${report.graded_at}`;
  const figure = (value, label) => [make("b", value), make("span.quiet", label)];
  const figures = [make("div", ...figure(grades.length.toLocaleString("en"), "students"))];
  if (report.distribution) {
    const { mean, median, bins } = report.distribution;
    figures.push(
      make("div", ...figure(number(mean), `mean of ${number(report.max_score)}`)),
      make("div", ...figure(number(median), "median")),
      button("", () => narrow("full marks", bins.at(-1)), ...figure(bins.at(-1).length, "full marks")),
    );
  }
  for (const status of new Set(grades.map((grade) => grade.status))) {
    if (status === "graded") continue;
    const students = everyone.filter((at) => grades[at].status === status);
    const spec = `.${TONES[status] ?? "accent"}`;
    figures.push(button(spec, () => narrow(words(status), students), ...figure(students.length, words(status))));
  }
  $("figures").append(...figures);

  $("notices").hidden = !report.notices.length;
  for (const { text, items } of report.notices) {
    const list = make("ul");
    for (const item of items) list.append(make("li", item));
    $("notices").append(items.length ? make("details", make("summary", `${text} (${items.length})`), list) : make("p", text));
  }
  if (report.confinement) $("confinement").textContent = `Confinement: ${report.confinement.join(", ") || "none"}.`;
}

function showDistribution() {
  if (!report.distribution) return $("distribution").append(make("p.quiet", "No scores."));
  const { bins, step } = report.distribution;
  const tallest = Math.max(...bins.map((bin) => bin.length));
  const columns = bins.map((students, at) => {
    const full = at === bins.length - 1;
    const top = Math.min((at + 1) * step, report.max_score);
    const label = full ? "full marks" : `score from ${number(at * step)} to below ${number(top)}`;
    const bar = make("span.bar", make("span", students.length || ""));
    bar.style.height = `${(100 * students.length) / tallest}%`;
    const tick = make("span.quiet", number(full ? report.max_score : at * step));
    const column = button(".plain", () => narrow(label, students), make("span.column", bar), tick);
    return Object.assign(column, { title: `${plural(students.length, "student")} with ${label}` });
  });
  $("distribution").append(make("div.histogram", ...columns));
}

function showExercises() {
  if (!report.exercises.length) return $("exercises").append(make("p.quiet", "No submission ran."));
  for (const { name, passed, partial, failed, mean, max_score } of report.exercises) {
    const total = passed + failed.length;
    const share = (spec, count) => {
      const part = make(spec);
      part.style.width = `${(100 * count) / total}%`;
      return part;
    };
    const meter = make("span.meter", share("span.passed", passed), share("span.partial", partial));
    const rate = make("b", `${Math.floor((100 * passed) / total)}%`);
    const row = button(".plain.rate", () => narrow(`did not pass ${name}`, failed), make("code", brief(name)), meter, rate);
    row.title = `${name}: ${passed} of the ${total} whose code ran passed; mean ${number(mean)} of ${number(max_score)}`;
    $("exercises").append(row);
  }
  const legend = [make("i.passed"), "passed", make("i.partial"), "some points", make("i.none"), "no points"];
  $("exercises").append(make("p.legend.quiet", ...legend));
}

function showGroups(section, groups, none, describe) {
  const list = make("div");
  const more = paged(list, groups, 5, (group) => {
    const label = `${group.exercise}: ${words(group.mistake) || "the same wrong answers"}`;
    const count = button(".tag.accent", () => narrow(label, group.students), group.students.length);
    count.title = `List ${plural(group.students.length, "student")}`;
    return make("div.group", count, describe(group));
  });
  $(section).append(groups.length ? list : make("p.quiet", none), more);
}

function describeMistake({ mistake, exercise, hint }) {
  return make("div", make("b", words(mistake)), " in ", make("code", exercise), make("p.quiet", hint));
}

function describeBehaviour(group) {
  const how = `${group.kind === "timeout" ? " ran out of time" : ""} · for example ${nameOf(group.students[0])}`;
  const summary = make("summary", make("code", group.exercise), make("span.quiet", how));
  const element = make("details", summary);
  element.addEventListener("toggle", () => element.append(...example(group)), { once: true });
  return element;
}

function example({ exercise, kind, students }) {
  const { code, exercises } = detailsOf(students[0]);
  const parts = [];
  const source = code.map(([, text]) => definition(text, exercise)).find(Boolean);
  if (source && kind !== "function") parts.push(make("pre", ...highlighted(source)));
  if (kind === "question") {
    parts.push(make("p", "To give these students a hint, add the answer to the question's ", make("code", "wrong"), " list in hidden.yaml and grade again."));
  } else if (kind === "function") {
    const renamed = source?.replaceAll(`def ${exercise}`, "def name_this_mistake").replaceAll(new RegExp(`(?<![\\w.])${exercise}(?=\\()`, "g"), "name_this_mistake");
    parts.push(
      make("p", "To name it, put this in the reference's ", make("code", "mistakes.py"), " with whatever it calls, write the hint and grade again. Read it first: that file runs unconfined."),
      make("pre", ...highlighted(`@mistake("${exercise}", hint="...")\n${renamed ?? "def name_this_mistake(...): ..."}`)),
    );
  }
  const feedback = make("pre.feedback", exercises.find(([name]) => name === exercise)[4]);
  return [...parts, feedback, button(".plain.link", () => openStudent(students, 0), "Open the whole submission")];
}

/** The last top-level definition of a name, which is the one that Python keeps. */
function definition(text, name) {
  const lines = text.split("\n");
  const start = lines.findLastIndex((line) => /^(?:def +)?([^\s(=:]+) *[(=:]/.exec(line)?.[1] === name && !line.startsWith(`${name}(`));
  if (start < 0) return undefined;
  const end = lines.findIndex((line, at) => at > start && /^[^\s#)\]}]/.test(line));
  return lines.slice(start, end < 0 ? undefined : end).join("\n").trimEnd();
}

function showComparison({ label, compared, changes, new: added, gone }) {
  const byStudent = new Map(changes.map((change) => [change.student, change]));
  const shift = (at) => (grades[at].score ?? 0) - (byStudent.get(at).before ?? 0);
  const students = [...byStudent.keys()].sort((one, other) => Math.abs(shift(other)) - Math.abs(shift(one)));
  const facts = [`${changes.length.toLocaleString("en")} of ${plural(compared, "grade")} changed.`];
  if (added.length) facts.push(" ", button(".plain.link", () => narrow("new", added), `${plural(added.length, "student")} new.`));
  if (gone.length) facts.push(` No longer here: ${gone.slice(0, 20).join(", ")}${gone.length > 20 ? ` and ${gone.length - 20} more` : ""}.`);
  const section = make("section.wide", make("h2", `Changes from ${label}`), make("p.quiet", ...facts));
  const headings = [make("th", "Student"), ...["Before", "Now", "Change"].map((text) => make("th.number", text)), make("th", "Where")];
  const cells = (at) => {
    const { before, where } = byStudent.get(at);
    const known = before != null && grades[at].score != null;
    const places = where.map(([name, was, now]) => (was == null && now == null ? name : `${name} ${number(was)} → ${number(now)}`));
    return [
      make("td.number", number(before)),
      make("td.number", number(grades[at].score)),
      make(`td.number.${shift(at) < 0 ? "bad" : "good"}`, known ? `${shift(at) > 0 ? "+" : ""}${number(shift(at))}` : ""),
      make("td.where", places.join("; ")),
    ];
  };
  if (changes.length) section.append(...studentTable(headings, students, 8, cells));
  $("changes").append(section);
}

// The list of students

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const searchText = grades.map(({ student, status }) => [student.key, student.name, student.id, student.email, student.group, status, words(status)].join(" "));
for (const { mistake, students } of report.groups) for (const at of students) searchText[at] += ` ${mistake} ${words(mistake)}`;
const searchable = searchText.map(folded);
const maxima = new Map(report.exercises.map(({ name, max_score }) => [name, max_score]));
const scoreIn = (name) => (at) => (Object.hasOwn(grades[at].exercises, name) ? grades[at].exercises[name] : null);
const identifier = (at) => {
  const { key, name, id, email } = grades[at].student;
  return name && name !== key ? key : id || email || "";
};
const columns = [
  { title: "Student", value: nameOf },
  { title: "Id", value: identifier, cell: (at) => make("td.quiet", identifier(at)) },
  { title: "Status", value: (at) => grades[at].status, cell: (at) => make("td", statusTag(grades[at].status)) },
  { title: "Score", numeric: true, value: (at) => grades[at].score, cell: (at) => make("td.number", make("b", number(grades[at].score))) },
  ...[...maxima].map(([name, most]) => {
    const value = scoreIn(name);
    const tone = (at) => (value(at) >= most ? "quiet" : value(at) ? "warn" : "bad");
    return { title: name, numeric: true, value, cell: (at) => make(`td.number.${tone(at)}`, number(value(at))) };
  }),
].filter((column) => column.title !== "Id" || column.numeric || everyone.some(identifier));
const view = { students: everyone, column: columns[0], direction: 1 };
const collator = new Intl.Collator(undefined, { numeric: true });

function showList() {
  const terms = folded($("search").value).split(/\s+/);
  const students = view.students.filter((at) => terms.every((term) => searchable[at].includes(term)));
  const { numeric, value } = view.column;
  const order = numeric ? (one, other) => (one ?? -1) - (other ?? -1) : collator.compare;
  students.sort((one, other) => view.direction * order(value(one), value(other)));
  const headings = columns.map((column) => {
    const sort = () => {
      Object.assign(view, { column, direction: view.column === column ? -view.direction : 1 });
      showList();
    };
    const heading = make(column.numeric ? "th.number" : "th", button(".plain", sort, words(brief(column.title))));
    if (column === view.column) heading.ariaSort = view.direction > 0 ? "ascending" : "descending";
    return Object.assign(heading, { title: column.title });
  });
  $("count").textContent = `${students.length.toLocaleString("en")} of ${grades.length.toLocaleString("en")}`;
  $("list").replaceChildren(...studentTable(headings, students, 100, (at) => columns.slice(1).map((column) => column.cell(at))));
}

function narrow(label, students) {
  view.students = students;
  $("search").value = "";
  Object.assign($("filter"), { hidden: students === everyone, textContent: `${label} ×` });
  showList();
  $("students").scrollIntoView();
}

// One student

const TOKEN = /(#.*)|("""[^]*?(?:"""|$)|'''[^]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)|\b(and|as|assert|break|class|continue|def|elif|else|except|finally|for|from|if|import|in|is|lambda|not|or|pass|raise|return|try|while|with|yield|None|True|False)\b/g;

function highlighted(text) {
  const pieces = new DocumentFragment();
  let done = 0;
  for (const found of text.matchAll(TOKEN)) {
    pieces.append(text.slice(done, found.index), make(`span.${found[1] ? "quiet" : found[2] ? "good" : "keyword"}`, found[0]));
    done = found.index + found[0].length;
  }
  return [pieces, text.slice(done)];
}

function openStudent(students, position) {
  const at = students[position];
  const { student, status, score, max_score, adjustment, submitted, submission, late_penalty } = grades[at];
  const { code, exercises, notes } = detailsOf(at);
  const partners = everyone.filter((other) => other !== at && report.details[other] === report.details[at]);
  const facts = [student.key, student.id, student.email, submission, submitted, partners.length && `with ${partners.map(nameOf).join(", ")}`];
  $("who").replaceChildren(nameOf(at), " ", statusTag(status));
  $("facts").textContent = [...new Set(facts)].filter((fact) => fact && fact !== nameOf(at)).join(" · ");
  $("score").textContent = `${number(score)} / ${number(max_score)}`;

  const listings = code.flatMap(([name, text]) => {
    const lineNumbers = text.trimEnd().split("\n").map((_, line) => line + 1).join("\n");
    return [make("h3", name), make("div.listing", make("pre.quiet", lineNumbers), make("pre", ...highlighted(text)))];
  });
  $("code").replaceChildren(...(code.length ? listings : [make("p.quiet", "No code to show.")]));
  const remarks = [...notes, late_penalty && `Late penalty: ${number(late_penalty)}.`, adjustment && `Adjustment: ${adjustment}.`];
  $("feedback").replaceChildren(
    ...remarks.filter(Boolean).map((text) => make("p.warn", text)),
    ...exercises.map(([name, points, most, passed, text]) => {
      const tag = make(`span.tag.${passed ? "good" : points ? "warn" : "bad"}`, `${number(points)} / ${number(most)}`);
      return make("div", make("h3", make("code", name), tag), text && make("pre", text));
    }),
  );
  for (const [id, other] of [["previous", position - 1], ["next", position + 1]]) {
    Object.assign($(id), { disabled: !(other in students), onclick: () => openStudent(students, other) });
  }
  if (!$("student").open) {
    $("student").showModal();
    $("close").focus();
  }
  for (const pane of ["code", "feedback"]) $(pane).scrollTo(0, 0);
}

$("search").oninput = showList;
$("filter").onclick = () => narrow("", everyone);
$("close").onclick = () => $("student").close();
$("student").onclick = (event) => event.target === $("student") && $("student").close();
document.onkeydown = ({ key, target }) => {
  const id = { ArrowLeft: "previous", ArrowRight: "next" }[key];
  if (id && $("student").open && !target.closest(".panes")) $(id).click();
};

showFigures();
showDistribution();
showExercises();
showGroups("mistakes", report.groups.filter((group) => group.mistake), "No known mistake was found.", describeMistake);
showGroups("undiagnosed", report.groups.filter((group) => !group.mistake), "No wrong answer is left without a diagnosis.", describeBehaviour);
report.comparisons.forEach(showComparison);
showList();
