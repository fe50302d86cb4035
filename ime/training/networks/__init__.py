"""Training, adapting and exporting the networks: the only place for torch and onnx."""
