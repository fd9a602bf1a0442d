// node peers.js colyseus|boardgame [busy]  ->  server CPU a move and memory a player, 400 players moving without pause
// node peers.js colyseus paced             ->  server CPU a move, 2,000 players at one move a second
// node peers.js colyseus duels             ->  server CPU a whole duel: connect, pair, 80 moves each, leave; 20 at a time
// Two players a match; a move shifts one card, is answered, and is shown to the rival. No rules, no storage.
const { fork } = require("node:child_process");
const fs = require("node:fs");
const [peer, role = "busy"] = process.argv.slice(2);
const PORT = 7431,
  HOST = "127.0.0.1",
  PLAYERS = 400,
  MOVES = 60;
const table = () => Array.from({ length: 8 }, (_, c) => Array.from({ length: 6 }, (_, r) => c * 6 + r));
const shift = (t, n) => t[(n + 1) % 8].push(t[n % 8].pop());
const game = {
  name: "race",
  setup: () => ({ 0: table(), 1: table(), made: 0 }),
  turn: { activePlayers: { all: "play" } },
  moves: {
    move: {
      client: false,
      ignoreStaleStateID: true,
      move: ({ G, playerID }, n) => {
        shift(G[playerID], n);
        G[`n${playerID}`] = n;
      },
    },
  },
};

const servers = {
  async colyseus() {
    const { Server, Room } = require("@colyseus/core");
    const { WebSocketTransport } = require("@colyseus/ws-transport");
    class Race extends Room {
      maxClients = 2;
      onCreate() {
        this.onMessage("move", (client, m) => {
          shift(client.userData, m.n);
          client.send("moved", { n: m.n });
          this.broadcast("progress", { n: m.n }, { except: client });
        });
      }
      onJoin(client) {
        client.userData = table();
      }
    }
    const server = new Server({ transport: new WebSocketTransport(), greet: false });
    server.define("race", Race);
    await server.listen(PORT, HOST);
  },
  async boardgame() {
    const { Server } = require("boardgame.io/server");
    await Server({ games: [game], origins: [] }).run({ port: { port: PORT, host: HOST } });
  },
};

// Each returns play(n), which resolves when the server has answered move n.
const players = {
  async colyseus(_i, roomId) {
    const client = new (require("colyseus.js").Client)(`ws://${HOST}:${PORT}`);
    const room = await (roomId === undefined
      ? client.joinOrCreate("race")
      : roomId
        ? client.joinById(roomId)
        : client.create("race"));
    let done;
    room.onMessage("moved", () => done());
    room.onMessage("progress", () => {});
    const play = (n) =>
      new Promise((resolve) => {
        done = resolve;
        room.send("move", { n });
      });
    return Object.assign(play, { roomId: room.roomId, leave: () => room.leave() });
  },
  async boardgame(i) {
    const playerID = String(i % 2);
    const client = require("boardgame.io/client").Client({
      game,
      playerID,
      matchID: `m${i >> 1}`,
      debug: false,
      multiplayer: require("boardgame.io/multiplayer").SocketIO({
        server: `http://${HOST}:${PORT}`,
        socketOpts: { transports: ["websocket"], forceNew: true },
      }),
    });
    let want, done;
    await new Promise((ready) => {
      client.subscribe((s) => {
        if (s) {
          ready();
          if (done && s.G[`n${playerID}`] === want) done();
        }
      });
      client.start();
    });
    return (n) =>
      new Promise((resolve) => {
        want = n;
        done = resolve;
        client.moves.move(n);
      });
  },
};

const times = (count, work) => Promise.all(Array.from({ length: count }, (_, i) => work(i)));
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const moves = async (play, from, to) => {
  for (let n = from; n < to; n++) await play(n);
};
async function seat(count) {
  const all = [];
  for (let i = 0; i < count; i++) all.push(await players[peer](i));
  return all;
}

const scenarios = {
  async busy(cpu, rss) {
    const idle = rss(),
      all = await seat(PLAYERS);
    await times(PLAYERS, (i) => moves(all[i], 0, 16));
    const before = cpu();
    await times(PLAYERS, (i) => moves(all[i], 16, 16 + MOVES));
    return `${((cpu() - before) / PLAYERS / MOVES).toFixed(0)} us server CPU a move, ${((rss() - idle) / PLAYERS).toFixed(0)} KiB a player`;
  },
  async paced(cpu) {
    const count = 2000,
      seconds = 10,
      all = await seat(count);
    await times(count, (i) => moves(all[i], 0, 8));
    const before = cpu(),
      start = Date.now();
    await times(count, async (i) => {
      for (let n = 0; n < seconds; n++) {
        await sleep(start + (n + i / count) * 1000 - Date.now());
        await all[i](8 + n);
      }
    });
    return `${((cpu() - before) / count / seconds).toFixed(0)} us server CPU a move`;
  },
  async duels(cpu) {
    const duel = async () => {
      const host = await players[peer](0, null),
        pair = [host, await players[peer](1, host.roomId)];
      await times(2, async (i) => {
        await moves(pair[i], 0, 80);
        await pair[i].leave();
      });
    };
    const rounds = (count) =>
      times(20, async () => {
        for (let n = 0; n < count; n++) await duel();
      });
    await rounds(5);
    const before = cpu();
    await rounds(20);
    return `${((cpu() - before) / 400).toFixed(0)} us server CPU a duel`;
  },
};

async function measure() {
  const child = fork(__filename, [peer, "serve"], {
    env: { ...process.env, NODE_ENV: "production" },
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  process.on("exit", () => child.kill("SIGKILL"));
  await new Promise((r) => child.once("message", r));
  const cpu = () => {
    const f = fs.readFileSync(`/proc/${child.pid}/stat`, "utf8").split(" ");
    return (+f[13] + +f[14]) * 1e4;
  };
  const rss = () => +fs.readFileSync(`/proc/${child.pid}/statm`, "utf8").split(" ")[1] * 4;
  console.log(`${peer}: ${await scenarios[role](cpu, rss)}`);
  process.exit(0);
}

if (role === "serve") servers[peer]().then(() => process.send("up"));
else measure();
