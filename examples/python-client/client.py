"""Joins, walks up to the nearest monster and is attacked. It needs only Python's standard library.

    python3 client.py localhost 7350 NAME [TOKEN]
"""
import base64, json, math, os, socket, struct, sys

host, port, name, token = (sys.argv[1:] + [None])[:4]
stream = socket.create_connection((host, int(port)), timeout=30).makefile("rwb")

def write(opcode, payload):
    size = bytes([128 | len(payload)]) if len(payload) < 126 else struct.pack(">BH", 254, len(payload))
    mask = os.urandom(4)
    stream.write(bytes([128 | opcode]) + size + mask + bytes(b ^ mask[i % 4] for i, b in enumerate(payload)))
    stream.flush()

def send(**message):
    write(1, json.dumps(message).encode())

def receive():
    while True:
        head, size = stream.read(2)
        payload = stream.read(struct.unpack(">H", stream.read(2))[0] if size == 126 else size)
        if head & 15 == 1:
            return json.loads(payload)
        if head & 15 == 8:
            sys.exit(f"closed, {payload[2:].decode()}")
        if head & 15 == 9:
            write(10, payload)  # A ping wants its pong.

key = base64.b64encode(os.urandom(16)).decode()
stream.write(f"GET /v1/ws HTTP/1.1\r\nHost: {host}:{port}\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
             f"Sec-WebSocket-Key: {key}\r\nSec-WebSocket-Version: 13\r\n\r\n".encode())
stream.flush()
while stream.readline().strip():
    pass

send(type="hello", version=1, name=name, token=token)
me, units, prey = receive()["unit"], {}, None
print("joined as", me)
while True:
    update = receive()
    if update["type"] != "update":
        continue
    units = {} if update["snapshot"] else units
    units.update((unit["id"], unit) for unit in update["enter"] + update["change"])
    for event in update["events"]:
        if event["type"] == "hit" and event["target"] == units[me]["name"]:
            print("hit by", event["source"], "for", event["amount"])
            send(type="leave")
            sys.exit()
    for left in update["leave"]:
        del units[left["id"]]
    monsters = [unit for unit in units.values() if unit["faction"] == "monsters" and unit["health"] > 0]
    if prey not in monsters and monsters and me in units:
        prey = min(monsters, key=lambda unit: math.dist(unit["to"], units[me]["to"]))
        print("walking to", prey["to"])
        send(type="command", id=1, command={"do": "move", "to": prey["to"]})
