// Race in a room with the moves on standard input. Needs Node 22, or Node 20.10 with --experimental-websocket.
//
//     node client.mjs http://127.0.0.1:8765 NAME ROOM_CODE < moves

import { createHash, randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";

const [server, name, code] = process.argv.slice(2);
if (!code) fail("Usage: node client.mjs SERVER NAME ROOM_CODE < moves");
if (!globalThis.WebSocket) fail("This needs Node 22, or node --experimental-websocket.");

const moves = [];
let identity = { name, key: randomUUID() }; // The token takes its place.
let request = { type: "join_room", code, id: randomUUID() }; // Repeated after a drop, until it is answered.
let socket, run, commitment;
let sent = null; // How many moves the server has been sent, or null while there is no run to send them to.
let outOfMoves = false;
let attempts = 0;

function fail(text) {
  console.error(text);
  process.exit(1);
}

function send(message) {
  if (socket.readyState === WebSocket.OPEN) socket.send(JSON.stringify(message));
}

function play() {
  if (sent === null) return;
  for (; sent < moves.length; sent++) send({ type: "move", run: run.run, seq: sent + 1, move: moves[sent] });
  if (outOfMoves) send({ type: "resign", run: run.run }); // It waits its turn, so it cannot spoil a win.
}

function checkDeal({ game, seed }) {
  const sha256 = (text) => createHash("sha256").update(text).digest("hex");
  if (sha256(`kabal/1/commit/${game}/${seed}`) !== commitment) fail("The seed does not give the commitment.");
  const pack = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
  const deck = pack.sort((a, b) =>
    sha256(`kabal/1/deck/${seed}/${a}`) < sha256(`kabal/1/deck/${seed}/${b}`) ? -1 : 1,
  );
  const { columns, cells } = run.opening;
  const dealt = [...columns[0].flatMap((_, row) => columns.map((column) => column[row])), ...cells];
  if (dealt.some((card, index) => card && card !== deck[index])) fail("The seed does not give the opening.");
  console.log("The seed gives the commitment and the opening.");
}

const handlers = {
  welcome(message) {
    identity = { token: message.token };
    attempts = 0;
    if (request) send(request);
    if (run && !message.run) send({ type: "sync", run: run.run });
  },
  room({ id }) {
    if (!request || id !== request.id) return;
    request = request.type === "join_room" ? { type: "ready", id: randomUUID() } : null;
    if (request) send(request);
  },
  countdown(message) {
    commitment ??= message.commitment;
  },
  run(message) {
    run ??= message;
    commitment ??= message.commitment;
    sent = message.outcome ? null : message.seq;
    play();
  },
  finished(message) {
    if (message.run === run?.run) sent = null;
  },
  paused({ paused, message }) {
    console.error(message);
    if (!paused && run) send({ type: "sync", run: run.run });
  },
  result(message) {
    for (const { rank, name, bot, outcome, foundation, moves, ms } of message.standings) {
      console.log(`${rank}. ${name}${bot ? " (bot)" : ""}: ${outcome}, ${foundation} home, ${moves} moves, ${ms} ms`);
    }
    if (run && commitment) checkDeal(message);
    process.exit(0);
  },
  error({ code, message, seq }) {
    if (code === "run_over" || code === "out_of_order") return; // It was sent behind the end, or a refused move.
    if (code === "shutting_down" || code === "unavailable") return socket.close();
    if (!seq) fail(message);
    console.error(`Move ${seq}: ${message}`);
    send({ type: "resign", run: run.run });
  },
};

createInterface({ input: process.stdin })
  .on("line", (line) => {
    moves.push(...(line.match(/\S+/g) ?? []));
    play();
  })
  .on("close", () => {
    outOfMoves = true;
    play();
  });

while (attempts++ < 60) {
  socket = new WebSocket(new URL("/ws", server.replace(/^http/, "ws")));
  socket.onopen = () => send({ type: "hello", protocol: 1, bot: true, ...identity });
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    handlers[message.type]?.(message);
  };
  await new Promise((dropped) => {
    socket.onclose = socket.onerror = dropped;
  });
  sent = null;
  console.error("No connection. Trying again.");
  await pause(Math.random() * 2000);
}
fail(`Cannot reach ${server}.`);
