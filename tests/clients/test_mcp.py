"""The official MCP client plays over both transports, with the handshake of 2025 and without it."""

import base64
import unittest

import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.streamable_http import streamable_http_client
from support import BINARY, ServerTest

KEY = "open-sesame"
MODES = ("legacy", "auto")


class Mcp(ServerTest, unittest.IsolatedAsyncioTestCase):
    flags = ("--api-key", KEY)

    def stdio(self):
        env = {"HOME": str(self.folder), "COUNTERPLAY_LOG_LEVEL": "warn"}
        return StdioServerParameters(command=str(BINARY), args=["mcp"], env=env, cwd="/")

    async def call(self, client, tool, **arguments):
        result = await client.call_tool(tool, arguments)
        self.assertFalse(result.is_error, result.content)
        return result.structured_content

    async def use_every_tool(self, client):
        listed = [tool.name for tool in (await client.list_tools()).tools]
        self.assertCountEqual(listed, ["new_game", "play", "show", "picture", "hint", "review", "puzzle"])

        game = await self.call(client, "puzzle", game="tictactoe", seed=1)
        handle = game["handle"]
        refused = await client.call_tool("play", {"handle": handle, "move": "z9"})
        self.assertTrue(refused.is_error)
        self.assertIn("Legal moves: " + " ".join(game["legal_moves"]), refused.content[0].text)
        while game["status"] == "active":
            hint = (await self.call(client, "hint", handle=handle))["hint"]
            game = await self.call(client, "play", handle=handle, move=hint["move"])
        self.assertEqual(game["result"], "won")
        self.assertIn("100% for you", (await self.call(client, "review", handle=handle))["review"][0])

        handle = (await self.call(client, "new_game", game="gomoku", level=1, first="ai"))["handle"]
        self.assertEqual(len((await self.call(client, "show", handle=handle))["moves"]), 1)
        [image] = (await client.call_tool("picture", {"handle": handle})).content
        self.assertEqual((image.mime_type, base64.b64decode(image.data)[:4]), ("image/png", b"\x89PNG"))

    async def test_over_http(self):
        for mode in MODES:
            with self.subTest(mode):
                async with (
                    httpx2.AsyncClient(headers={"X-Api-Key": KEY}, trust_env=False, timeout=60) as http,
                    Client(streamable_http_client(f"{self.url}/mcp", http_client=http), mode=mode) as client,
                ):
                    await self.use_every_tool(client)

    async def test_over_standard_input_and_output(self):
        for mode in MODES:
            with self.subTest(mode):
                async with Client(self.stdio(), mode=mode) as client:
                    await self.use_every_tool(client)

    async def test_two_clients_share_the_database_and_a_third_plays_on_later(self):
        async with Client(self.stdio()) as one, Client(self.stdio()) as other:
            handle = (await self.call(one, "new_game", game="nim", options={"heaps": [30]}))["handle"]
            for client in (one, other, one):
                await self.call(client, "play", handle=handle, move="a1")
        async with Client(self.stdio()) as later:
            self.assertEqual(len((await self.call(later, "play", handle=handle, move="a1"))["moves"]), 8)
        self.assertTrue((self.folder / ".counterplay/mcp.db").exists())
