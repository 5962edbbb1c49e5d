"""Discord's gateway and REST API, as far as the bot uses them."""

import asyncio
import itertools
from contextlib import suppress
from dataclasses import dataclass, field

import orjson
from aiohttp import web

from tests.loopback import payloads

TOKEN = "loopback.bot-token.0123456789"
_DEFERRALS = (5, 6)


@dataclass(slots=True)
class Reply:
    """The first message, redraw, form or list of choices that answered an interaction."""

    interaction: int
    message_id: int
    data: dict
    files: dict = field(default_factory=dict)
    deferred: bool = False

    @property
    def text(self):
        embeds = self.data.get("embeds", ())
        return "\n".join(f"{each.get('title', '')}\n{each.get('description', '')}" for each in embeds)

    @property
    def refused(self):
        return self.text.startswith("Nothing changed")

    @property
    def failed(self):
        return self.text.startswith(("Something went wrong", "The reply was lost"))

    @property
    def controls(self):
        return [control for row in self.data.get("components", ()) for control in row["components"]]

    @property
    def custom_ids(self):
        return [control["custom_id"] for control in self.controls]


class Discord:
    """`servers` are announced at login. Interactions may come from any other server too."""

    def __init__(self, servers=(), *, timeout=60):
        self.servers, self.timeout = servers, timeout
        self.identifies = self.syncs = 0
        self.commands = []
        self.sockets = {}  # by shard
        self.close_code = None  # when set, the gateway answers IDENTIFY and RESUME by closing with it
        self.before_reply = None  # when set, awaited on each reply; a response that it returns refuses it
        self.answering = asyncio.Event()  # while it is clear, new gateway connections hang
        self.answering.set()
        self._shard_count = 1
        self._ids = itertools.count(1 << 40)
        self._waiting, self._deferred, self._files = {}, set(), {}

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._route, access_log=None), shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self._runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    def new_id(self):
        return next(self._ids)

    async def slash(self, server, user, command, /, *, id=None, manager=False, **options):
        data = payloads.command(command, options, self._host)
        return await self.ask(payloads.interaction(id or self.new_id(), 2, server, user, data, manager))

    async def complete(self, server, user, command, option, typed="", /, **others):
        data = payloads.command(command, others | {option: typed}, self._host, option)
        return await self.ask(payloads.interaction(self.new_id(), 4, server, user, data, False))

    async def click(self, server, user, reply, custom_id, values=(), *, id=None, manager=False):
        """Press a button on `reply`, or with `values`, choose from a select."""
        data = {"custom_id": custom_id, "component_type": 3 if values else 2, "values": list(values)}
        interaction = payloads.interaction(id or self.new_id(), 3, server, user, data, manager)
        answer = await self.ask(interaction | {"message": payloads.message(reply.message_id, reply.data)})
        if "attachments" in answer.data:  # a redraw, which stays as private as its card was
            answer.data.setdefault("flags", reply.data.get("flags", 0))
        return answer

    async def ask(self, interaction):
        id = int(interaction["id"])
        answer = self._waiting[id] = asyncio.get_running_loop().create_future()
        try:
            async with asyncio.timeout(self.timeout):
                await self.dispatch(int(interaction["guild_id"]), "INTERACTION_CREATE", interaction)
                return await answer
        finally:
            del self._waiting[id]
            self._deferred.discard(id)

    async def dispatch(self, server, event, data):
        await self._emit(self.sockets[(server >> 22) % self._shard_count], event, data)

    def _host(self, file):
        id = str(self.new_id())
        self._files[id] = file.content
        return id, f"http://127.0.0.1:{self.port}/files/{id}"

    async def _route(self, request):
        match request.path.split("/")[1:]:
            case ["api", "interactions", id, _, "callback"]:
                return await self._answer(request, int(id), first=True)
            case ["api", "webhooks", _, token, *_]:
                return await self._answer(request, int(token.rpartition("-")[2]), first=False)
            case ["gateway", *_]:
                return await self._gateway(request)
            case ["files", id]:
                return web.Response(body=self._files.pop(id))
            case ["api", *path] if request.headers.get("Authorization") == f"Bot {TOKEN}":
                return await self._rest(request, path)
        return _json({"code": 0, "message": "401: Unauthorized"}, 401)

    async def _rest(self, request, path):
        match path:
            case ["users", "@me"]:
                return _json(payloads.user(payloads.APPLICATION))
            case ["oauth2", "applications", "@me"]:
                return _json(payloads.application())
            case ["applications", id, "commands"]:
                if request.method == "PUT":
                    self.syncs += 1
                    self.commands = [
                        each | {"id": "1", "application_id": id} for each in await request.json()
                    ]
                return _json(self.commands)
            case ["users", "@me", "channels"]:
                recipient = payloads.user((await request.json())["recipient_id"])
                return _json({"id": recipient["id"], "type": 1, "recipients": [recipient]})
            case ["channels", _, "messages", *_]:
                return _json(payloads.message(self.new_id(), {}))
        return _json({"code": 0, "message": "404: Not Found"}, 404)

    async def _answer(self, request, id, *, first):
        try:
            body, files = await _read(request)
        except ConnectionError:  # the bot was killed in mid-request
            return web.Response(status=400)
        if self.before_reply and (refusal := await self.before_reply(id)) is not None:
            return refusal
        data, message = body.get("data", {}) if first else body, self.new_id()
        if (answer := self._waiting.get(id)) and not answer.done():
            if first and body["type"] in _DEFERRALS:
                self._deferred.add(id)
            elif first or "embeds" in data:
                answer.set_result(Reply(id, message, data, files, id in self._deferred))
        if first:
            return _json({"interaction": {"id": str(id), "type": 2, "response_message_id": str(message)}})
        return _json(payloads.message(message, data))

    async def _gateway(self, request):
        await self.answering.wait()
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        with suppress(ConnectionError):
            await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
            async for frame in socket:
                if frame.type is web.WSMsgType.TEXT:
                    await self._hear(socket, orjson.loads(frame.data))
        self.sockets = {shard: each for shard, each in self.sockets.items() if each is not socket}
        return socket

    async def _hear(self, socket, frame):
        self.identifies += frame["op"] == 2
        if frame["op"] == 1:
            await socket.send_json({"op": 11})
        elif self.close_code:
            await socket.close(code=self.close_code)
        elif frame["op"] == 2:
            await self._greet(socket, *frame["d"].get("shard", (0, 1)))
        elif frame["op"] == 6:
            await self._emit(socket, "RESUMED", {})
            self.sockets[int(frame["d"]["session_id"])] = socket

    async def _greet(self, socket, shard, count):
        servers = [each for each in self.servers if (each >> 22) % count == shard]
        ready = {
            "user": payloads.user(payloads.APPLICATION),
            "guilds": [{"id": str(each), "unavailable": True} for each in servers],
            "session_id": str(shard),
            "shard": [shard, count],
            "resume_gateway_url": f"ws://127.0.0.1:{self.port}/gateway",
        }
        await self._emit(socket, "READY", ready)
        for server in servers:
            await self._emit(socket, "GUILD_CREATE", payloads.guild(server))
        self._shard_count, self.sockets[shard] = count, socket

    async def _emit(self, socket, event, data):
        frame = orjson.dumps({"op": 0, "t": event, "s": self.new_id(), "d": data})
        await socket.send_frame(frame, web.WSMsgType.TEXT)


async def _read(request):
    if request.content_type != "multipart/form-data":
        return orjson.loads(await request.read() or b"{}"), {}
    request = request.clone(client_max_size=25 << 20)
    parts = {part.filename: bytes(await part.read()) async for part in await request.multipart()}
    return orjson.loads(parts.pop(None)), parts


def _json(value, status=200):
    # discord.py takes a content type with a charset for plain text.
    return web.Response(body=orjson.dumps(value), status=status, content_type="application/json")
