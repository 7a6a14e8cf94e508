"""Serve a Hugging Face model as an OpenAI-compatible /embeddings endpoint on loopback.

    python embeddings_server.py MODEL [PORT]

It prints its URL once the model is loaded. Xenova's models run on onnxruntime, and all
others on sentence-transformers.
"""

import json
import sys
from collections.abc import Callable
from http.server import BaseHTTPRequestHandler, HTTPServer

Embed = Callable[[list[str]], list[list[float]]]


def load_onnx(name: str) -> Embed:
    import numpy as np
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Padding, Tokenizer, Truncation

    session = onnxruntime.InferenceSession(hf_hub_download(name, "onnx/model.onnx"))
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json"))
    tokenizer.truncation, tokenizer.padding = Truncation(256), Padding()
    compiled = tokenizer.compile()

    def embed(texts: list[str]) -> list[list[float]]:
        encoded = compiled.encode_batch(texts)
        ids = np.array([e.ids for e in encoded], dtype=np.int64)
        mask = np.array([e.attention_mask for e in encoded], dtype=np.int64)
        inputs = {"input_ids": ids, "attention_mask": mask, "token_type_ids": ids * 0}
        tokens = session.run(None, inputs)[0]
        return (tokens * mask[:, :, None]).sum(axis=1).tolist()

    return embed


def load_transformer(name: str) -> Embed:
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device="cpu")
    return lambda texts: model.encode(texts).tolist()


def serve(embed: Embed, port: int) -> None:
    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            vectors = enumerate(embed(request["input"]))
            data = [{"index": i, "embedding": vector} for i, vector in vectors]
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.end_headers()
            self.wfile.write(json.dumps({"data": data}).encode())

        def log_message(self, *_: object) -> None:
            """Keep the terminal for the URL."""

    server = HTTPServer(("127.0.0.1", port), Handler)
    print(f"http://127.0.0.1:{server.server_port}/v1", flush=True)
    server.serve_forever()


if __name__ == "__main__":
    model_name = sys.argv[1]
    load = load_onnx if model_name.startswith("Xenova/") else load_transformer
    serve(load(model_name), int(sys.argv[2]) if len(sys.argv) > 2 else 0)
