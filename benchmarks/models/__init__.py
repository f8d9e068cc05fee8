"""Whole models on Static Runtime, beside ONNX Runtime and AOTInductor."""
