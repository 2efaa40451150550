from .server import StandIn

with StandIn() as server:
    print(server.address, flush=True)
    server.serve_forever()
