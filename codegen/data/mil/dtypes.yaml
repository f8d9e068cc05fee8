# MIL's element types as ATen's. Those narrower than a byte are held one to a byte.
dtypes:
  bool: bool
  bf16: bfloat16
  fp16: float16
  fp32: float32
  fp64: float64
  fp8e4m3fn: float8_e4m3fn
  fp8e5m2: float8_e5m2
  int4: int8
  int8: int8
  int16: int16
  int32: int32
  int64: int64
  uint1: uint8
  uint2: uint8
  uint3: uint8
  uint4: uint8
  uint6: uint8
  uint8: uint8
  uint16: uint16
  uint32: uint32
  uint64: uint64
  string: string  # settings only
