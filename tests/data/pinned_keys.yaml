# Written by tests/support/pinned_keys.py.
digests:
  configs left out: f8c78e3121fc
  edit absl-limits: 375961ca0351
  edit bazel-gettid: 77579b48611f
  edit bazel-limits: 8ff2151d8cb9
  edit bfloat16-numpy: f0ce3855b9db
  edit grpc-gettid: cbc58042c0a9
  edit grpc-no-go: 6609f7d1b4c0
  edit hwloc-sysctl: 70e198ca3f36
  edit llvm-tblgen-once: a89288009e50
  edit nccl-bin2c: 736508b07be6
  edit nsync-barrier: 6dce23703e06
  edit python-licence: c7cf76adb2db
  edit ruy-limits: dd156a99bea0
  edit tblgen-once: c0bdeb1a3f81
  templates/activate.sh.j2: f417df465a8d
  templates/activate_generation.sh.j2: 67aa19957b2a
  templates/bazel/bootstrap.sh.j2: 663350375b04
  templates/bazel/install.sh.j2: 5427f0b85601
  templates/bazel/launcher.sh.j2: 00f4a89def9f
  templates/bazel/log.sh.j2: e80e11803e26
  templates/build_environment.sh.j2: 5c780e1a7b2b
  templates/bytecode.sh.j2: 0404ddd4657c
  templates/cann/environment.sh.j2: f614cc6cd7f7
  templates/cann/install.sh.j2: 6c12ed250bdf
  templates/cann/nnal.sh.j2: 23594f5d24a1
  templates/cann/repair.sh.j2: a1c5a4dde8fa
  templates/cann/status.sh.j2: d82362a33f06
  templates/check.sh.j2: f7df8a528fd5
  templates/compiler.sh.j2: 4c232d3a6c85
  templates/compiler_conda.sh.j2: 971987f07f7f
  templates/conda.sh.j2: 1ac295074f72
  templates/conda_stage.sh.j2: 740064671c47
  templates/cuda/conda.sh.j2: ebc9d0cbf213
  templates/cuda/status.sh.j2: 14d69d9e3746
  templates/edited_source.sh.j2: 93793fd80865
  templates/generation.sh.j2: f6fa46f4982a
  templates/hdf5.sh.j2: 515ffeed8f27
  templates/java.sh.j2: c085ad3650f9
  templates/jdk.sh.j2: '615672448331'
  templates/launcher.sh.j2: 64f0dca05dac
  templates/libraries.sh.j2: 13c6b01e6411
  templates/make_venv.sh.j2: e203fb88ece4
  templates/module.lua.j2: 39c2e7f72137
  templates/openmpi.sh.j2: a787fee970bd
  templates/python.sh.j2: d5752ca7645b
  templates/python_revive.sh.j2: 31c35c5a3b14
  templates/reusable.sh.j2: 2844afb156e5
  templates/sdist.sh.j2: f53cc8bc53e1
  templates/tensorflow/actions.sh.j2: 544484936e81
  templates/tensorflow/bazelrc.j2: 0c72e06a4864
  templates/tensorflow/build.sh.j2: 2cd681ad1255
  templates/tensorflow/cache.sh.j2: b92049c9d04d
  templates/tensorflow/canaries.sh.j2: 1af8a8bc3eb1
  templates/tensorflow/configure.sh.j2: 4d441c7f5797
  templates/unpack.sh.j2: 03b49ca0d0b3
  templates/user_site.sh.j2: bc22e3c08456
  templates/user_site_guard.py.j2: 6d732de7e0f0
  templates/user_site_health.sh.j2: 0b676d95692d
  templates/verify.sh.j2: 7fc75c1fcc7d
  templates/wheels.sh.j2: 555e9444aa43
keys:
  ascend-tf1.15 aarch64 activate: a043b2c1395341c3
  ascend-tf1.15 aarch64 bazel: c909f0673e3cbb42
  ascend-tf1.15 aarch64 bazel-binary: a8494a3e0426bb7b
  ascend-tf1.15 aarch64 build_python: 5ffd13ed38db65c4
  ascend-tf1.15 aarch64 cann: f4bc3741fd2df340
  ascend-tf1.15 aarch64 generation: 615dcde4b32b19b1
  ascend-tf1.15 aarch64 hdf5: 5117c8748a0a447b
  ascend-tf1.15 aarch64 hdf5-libraries: e6641d846a992ccd
  ascend-tf1.15 aarch64 jdk: 212c01881118db94
  ascend-tf1.15 aarch64 libraries: 621da487e5a36a8b
  ascend-tf1.15 aarch64 packages: acb088af0d5b476d
  ascend-tf1.15 aarch64 python: 32a72cbe78ba5806
  ascend-tf1.15 aarch64 switch: 8c3d07580feacc7c
  ascend-tf1.15 aarch64 tensorflow: acb4707580e2716e
  ascend-tf1.15 aarch64 tensorflow-wheel: 99283ed698344963
  ascend-tf1.15 aarch64 tools: b7467a19b902dbd5
  ascend-tf1.15 aarch64 user_site: 7b3aba357c8812df
  ascend-tf1.15 aarch64 verify: 751302ec171c7192
  ascend-tf1.15 aarch64 wheel-h5py: 346eb3f60e550233
  ascend-tf1.15 x86_64 activate: a043b2c1395341c3
  ascend-tf1.15 x86_64 bazel: cbc6172cfed0a170
  ascend-tf1.15 x86_64 bazel-binary: ba7ede1f4647686e
  ascend-tf1.15 x86_64 build_python: 60e816b5ab6e646e
  ascend-tf1.15 x86_64 cann: 8c006472432337bc
  ascend-tf1.15 x86_64 generation: fbbc11438b468b78
  ascend-tf1.15 x86_64 hdf5: f9f18d089d78363e
  ascend-tf1.15 x86_64 hdf5-libraries: 81f841c52fed32e3
  ascend-tf1.15 x86_64 jdk: 07a159de68d2f10b
  ascend-tf1.15 x86_64 libraries: ea104b52cfb3ae7a
  ascend-tf1.15 x86_64 packages: 721755f68bf54033
  ascend-tf1.15 x86_64 python: 99c856c2719a5a4d
  ascend-tf1.15 x86_64 switch: 62b73ecee7752df4
  ascend-tf1.15 x86_64 tensorflow: e33f999c12b6c910
  ascend-tf1.15 x86_64 tensorflow-wheel: b6b9fdeae0e87121
  ascend-tf1.15 x86_64 tools: 1d37334452b8527e
  ascend-tf1.15 x86_64 user_site: 39ec21995dbca741
  ascend-tf1.15 x86_64 verify: 65268246d37e1a8f
  ascend-tf1.15 x86_64 wheel-h5py: ab8c7afb65b46037
  ascend-tf2.6 aarch64 activate: 5556ce1f46cde084
  ascend-tf2.6 aarch64 bazel: 051e4c4bc842bba6
  ascend-tf2.6 aarch64 bazel-binary: 29befd5272c798a6
  ascend-tf2.6 aarch64 build_python: 5ffd13ed38db65c4
  ascend-tf2.6 aarch64 cann: 0e06d5756b94c238
  ascend-tf2.6 aarch64 generation: 18a3a43ffc3c6e49
  ascend-tf2.6 aarch64 hdf5: 5117c8748a0a447b
  ascend-tf2.6 aarch64 hdf5-libraries: e6641d846a992ccd
  ascend-tf2.6 aarch64 jdk: 212c01881118db94
  ascend-tf2.6 aarch64 libraries: 621da487e5a36a8b
  ascend-tf2.6 aarch64 packages: 23caa3fb050412b3
  ascend-tf2.6 aarch64 python: 32a72cbe78ba5806
  ascend-tf2.6 aarch64 switch: b71597bdb27c6b22
  ascend-tf2.6 aarch64 tensorflow: aa56eff05eb5c15b
  ascend-tf2.6 aarch64 tensorflow-wheel: 3ce5f815ee21382a
  ascend-tf2.6 aarch64 tools: b7467a19b902dbd5
  ascend-tf2.6 aarch64 user_site: 7b3aba357c8812df
  ascend-tf2.6 aarch64 verify: 1d43f7505589d388
  ascend-tf2.6 aarch64 wheel-h5py: 5072aa28e41ec73d
  ascend-tf2.6 x86_64 activate: 5556ce1f46cde084
  ascend-tf2.6 x86_64 bazel: 8f519cad7fec661f
  ascend-tf2.6 x86_64 bazel-binary: aaf19770d01a5440
  ascend-tf2.6 x86_64 build_python: 60e816b5ab6e646e
  ascend-tf2.6 x86_64 cann: 75d7a62526188a0d
  ascend-tf2.6 x86_64 generation: 970a399389f7b210
  ascend-tf2.6 x86_64 hdf5: f9f18d089d78363e
  ascend-tf2.6 x86_64 hdf5-libraries: 81f841c52fed32e3
  ascend-tf2.6 x86_64 jdk: 07a159de68d2f10b
  ascend-tf2.6 x86_64 libraries: ea104b52cfb3ae7a
  ascend-tf2.6 x86_64 packages: 92888280db2b7db0
  ascend-tf2.6 x86_64 python: 99c856c2719a5a4d
  ascend-tf2.6 x86_64 switch: 637fb5343ad6f71f
  ascend-tf2.6 x86_64 tensorflow: b459b003ea36c299
  ascend-tf2.6 x86_64 tensorflow-wheel: 5cf71fc3fdbecbda
  ascend-tf2.6 x86_64 tools: 1d37334452b8527e
  ascend-tf2.6 x86_64 user_site: 39ec21995dbca741
  ascend-tf2.6 x86_64 verify: 648e7d79ad306afc
  ascend-tf2.6 x86_64 wheel-h5py: 53a7961d59a8ead9
  ascend-torch aarch64 activate: 46f52861fee323a2
  ascend-torch aarch64 build_python: 719f9b7bd24ff0bc
  ascend-torch aarch64 cann: f6321fbefa4d6706
  ascend-torch aarch64 generation: d0e421fccb511ad2
  ascend-torch aarch64 packages: 6aa3623c5b19a910
  ascend-torch aarch64 python: 78af126e756e4a4d
  ascend-torch aarch64 switch: 30480b37ae45fdb7
  ascend-torch aarch64 user_site: 7b3aba357c8812df
  ascend-torch aarch64 verify: 478b46588317714e
  ascend-torch x86_64 activate: 46f52861fee323a2
  ascend-torch x86_64 build_python: 812225b19a71d123
  ascend-torch x86_64 cann: 5a365b790ef143bd
  ascend-torch x86_64 generation: 330f16851a58d045
  ascend-torch x86_64 packages: ff0afa4056bf6d39
  ascend-torch x86_64 python: e0b7456a2c4fb403
  ascend-torch x86_64 switch: 2c6b2d40f8981ff8
  ascend-torch x86_64 user_site: 39ec21995dbca741
  ascend-torch x86_64 verify: 7107227b69f09205
  cpu-noavx-tf2.5 aarch64 activate: ea9f2aad6ebcca3e
  cpu-noavx-tf2.5 aarch64 bazel: 48d8bf84f44a0dd4
  cpu-noavx-tf2.5 aarch64 build_python: 4b88f98ef1f4b809
  cpu-noavx-tf2.5 aarch64 generation: 1042091a622bf333
  cpu-noavx-tf2.5 aarch64 packages: bacc558577c4684f
  cpu-noavx-tf2.5 aarch64 python: 58302a4f693da08e
  cpu-noavx-tf2.5 aarch64 switch: d00019c9e842c45d
  cpu-noavx-tf2.5 aarch64 tensorflow: 91524a36c6acebde
  cpu-noavx-tf2.5 aarch64 tensorflow-wheel: f5538a9b6df33dab
  cpu-noavx-tf2.5 aarch64 tools: b7467a19b902dbd5
  cpu-noavx-tf2.5 aarch64 user_site: 7b3aba357c8812df
  cpu-noavx-tf2.5 aarch64 verify: a25c9c63f15be83d
  cpu-noavx-tf2.5 x86_64 activate: ea9f2aad6ebcca3e
  cpu-noavx-tf2.5 x86_64 bazel: 6f77e16ffc218aa0
  cpu-noavx-tf2.5 x86_64 build_python: b96d1338c3adcd6e
  cpu-noavx-tf2.5 x86_64 generation: aad6572f9f41338c
  cpu-noavx-tf2.5 x86_64 packages: a17964203aaabe20
  cpu-noavx-tf2.5 x86_64 python: 35d589c26b28fd70
  cpu-noavx-tf2.5 x86_64 switch: c54eedfee70182e7
  cpu-noavx-tf2.5 x86_64 tensorflow: 183821c6c0272a58
  cpu-noavx-tf2.5 x86_64 tensorflow-wheel: b05c4acc3b4b1dcb
  cpu-noavx-tf2.5 x86_64 tools: 1d37334452b8527e
  cpu-noavx-tf2.5 x86_64 user_site: 39ec21995dbca741
  cpu-noavx-tf2.5 x86_64 verify: d6ed45ef57b6cc3c
  cpu-tf1.15 aarch64 activate: 7fffcbe98e5334f2
  cpu-tf1.15 aarch64 build_python: 5ffd13ed38db65c4
  cpu-tf1.15 aarch64 generation: 3008aeb94863b205
  cpu-tf1.15 aarch64 hdf5: 7825c10542d92793
  cpu-tf1.15 aarch64 libraries: b2c19e7f9eb796f5
  cpu-tf1.15 aarch64 packages: 97eeabc65143d2ff
  cpu-tf1.15 aarch64 python: 32a72cbe78ba5806
  cpu-tf1.15 aarch64 switch: 4e4ecc7dc920881d
  cpu-tf1.15 aarch64 tensorflow: 4d701144a76cd241
  cpu-tf1.15 aarch64 user_site: 7b3aba357c8812df
  cpu-tf1.15 aarch64 verify: a3b165f9a4279fcd
  cpu-tf1.15 aarch64 wheel-h5py: 95b9eaaae779fdf2
  cpu-tf1.15 x86_64 activate: 7fffcbe98e5334f2
  cpu-tf1.15 x86_64 build_python: 60e816b5ab6e646e
  cpu-tf1.15 x86_64 generation: 30107560a72d7cb1
  cpu-tf1.15 x86_64 hdf5: d1b173f5243e08cf
  cpu-tf1.15 x86_64 libraries: 43552a78572e4b86
  cpu-tf1.15 x86_64 packages: 1424cb666ea31fda
  cpu-tf1.15 x86_64 python: 99c856c2719a5a4d
  cpu-tf1.15 x86_64 switch: c74492f72131c8b9
  cpu-tf1.15 x86_64 tensorflow: f169fa6b3f476f8e
  cpu-tf1.15 x86_64 user_site: 39ec21995dbca741
  cpu-tf1.15 x86_64 verify: adad795ad48ac772
  cpu-tf1.15 x86_64 wheel-h5py: 87021f725a0cd7e9
  cpu-tf2.22 aarch64 activate: ba917e7cc2d28575
  cpu-tf2.22 aarch64 generation: 81001f56d4ccee15
  cpu-tf2.22 aarch64 packages: 35f296a0bccbbfca
  cpu-tf2.22 aarch64 python: ee973698336a25da
  cpu-tf2.22 aarch64 switch: eb38621ed33ad249
  cpu-tf2.22 aarch64 tensorflow: a8c25658577e7780
  cpu-tf2.22 aarch64 user_site: 7b3aba357c8812df
  cpu-tf2.22 aarch64 verify: c881acb7aa8bfce3
  cpu-tf2.22 x86_64 activate: ba917e7cc2d28575
  cpu-tf2.22 x86_64 generation: 12628381195d5b59
  cpu-tf2.22 x86_64 packages: 5719449d4d113f3e
  cpu-tf2.22 x86_64 python: e19139638bcf1aa7
  cpu-tf2.22 x86_64 switch: fe14e2430ebd9b8a
  cpu-tf2.22 x86_64 tensorflow: ad0731592e8cece2
  cpu-tf2.22 x86_64 user_site: 39ec21995dbca741
  cpu-tf2.22 x86_64 verify: 661b27858b7eb6e9
  cpu-tf2.7 aarch64 activate: 8e2148a54c0db42d
  cpu-tf2.7 aarch64 bazel: 051e4c4bc842bba6
  cpu-tf2.7 aarch64 bazel-binary: 29befd5272c798a6
  cpu-tf2.7 aarch64 build_python: 4b88f98ef1f4b809
  cpu-tf2.7 aarch64 generation: c4f13ada987dec80
  cpu-tf2.7 aarch64 jdk: 212c01881118db94
  cpu-tf2.7 aarch64 packages: 7b92dfa666393209
  cpu-tf2.7 aarch64 python: 58302a4f693da08e
  cpu-tf2.7 aarch64 switch: 70bf50f73d9dd092
  cpu-tf2.7 aarch64 tensorflow: 22c3e88ae91505f8
  cpu-tf2.7 aarch64 tensorflow-wheel: da08dad6e610bac4
  cpu-tf2.7 aarch64 tools: b7467a19b902dbd5
  cpu-tf2.7 aarch64 user_site: 7b3aba357c8812df
  cpu-tf2.7 aarch64 verify: 44f161ed8460d1c8
  cpu-tf2.7 x86_64 activate: 8e2148a54c0db42d
  cpu-tf2.7 x86_64 bazel: 8f519cad7fec661f
  cpu-tf2.7 x86_64 bazel-binary: aaf19770d01a5440
  cpu-tf2.7 x86_64 build_python: b96d1338c3adcd6e
  cpu-tf2.7 x86_64 generation: 9476bc8274a08ac3
  cpu-tf2.7 x86_64 jdk: 07a159de68d2f10b
  cpu-tf2.7 x86_64 packages: 4c54d499be9dd315
  cpu-tf2.7 x86_64 python: 35d589c26b28fd70
  cpu-tf2.7 x86_64 switch: 9d53c5e8e98d22c2
  cpu-tf2.7 x86_64 tensorflow: 07f641c4a206281c
  cpu-tf2.7 x86_64 tensorflow-wheel: 8c5da5a08818e65c
  cpu-tf2.7 x86_64 tools: 1d37334452b8527e
  cpu-tf2.7 x86_64 user_site: 39ec21995dbca741
  cpu-tf2.7 x86_64 verify: 7b42e556245bb7f4
  cuda-tf2.22 aarch64 activate: 792444c8d0db3cc7
  cuda-tf2.22 aarch64 generation: ab042d62d7de5600
  cuda-tf2.22 aarch64 packages: 35f296a0bccbbfca
  cuda-tf2.22 aarch64 python: ee973698336a25da
  cuda-tf2.22 aarch64 switch: 3a31349ad5e7772a
  cuda-tf2.22 aarch64 tensorflow: a8c25658577e7780
  cuda-tf2.22 aarch64 user_site: 7b3aba357c8812df
  cuda-tf2.22 aarch64 verify: 3e61021fb50d5b89
  cuda-tf2.22 x86_64 activate: 792444c8d0db3cc7
  cuda-tf2.22 x86_64 generation: 09ff052bb423349a
  cuda-tf2.22 x86_64 packages: 90cf8a9050d01f06
  cuda-tf2.22 x86_64 python: e19139638bcf1aa7
  cuda-tf2.22 x86_64 switch: 3deebcf160a24a49
  cuda-tf2.22 x86_64 tensorflow: 98aa49e09be196e7
  cuda-tf2.22 x86_64 user_site: 39ec21995dbca741
  cuda-tf2.22 x86_64 verify: 8c0098890fe20359
  cuda-tf2.6 aarch64 activate: 2ef71424e91977eb
  cuda-tf2.6 aarch64 bazel: 48d8bf84f44a0dd4
  cuda-tf2.6 aarch64 build_python: 5ffd13ed38db65c4
  cuda-tf2.6 aarch64 generation: 8d78b4c7261712bb
  cuda-tf2.6 aarch64 packages: 4630f9a54c77269a
  cuda-tf2.6 aarch64 python: 32a72cbe78ba5806
  cuda-tf2.6 aarch64 switch: f667cf62d3859098
  cuda-tf2.6 aarch64 tensorflow: d64109be0fe55c26
  cuda-tf2.6 aarch64 tensorflow-wheel: bf5149612e59ca06
  cuda-tf2.6 aarch64 tools: b7467a19b902dbd5
  cuda-tf2.6 aarch64 user_site: 7b3aba357c8812df
  cuda-tf2.6 aarch64 verify: 796cf39966854492
  cuda-tf2.6 x86_64 activate: 2ef71424e91977eb
  cuda-tf2.6 x86_64 bazel: 6f77e16ffc218aa0
  cuda-tf2.6 x86_64 build_python: 60e816b5ab6e646e
  cuda-tf2.6 x86_64 generation: 9ee6c9de09e90c8e
  cuda-tf2.6 x86_64 packages: ecfc11901dce4cc8
  cuda-tf2.6 x86_64 python: 99c856c2719a5a4d
  cuda-tf2.6 x86_64 switch: 7ede6ddf9b217709
  cuda-tf2.6 x86_64 tensorflow: 03a8d716840378bd
  cuda-tf2.6 x86_64 tensorflow-wheel: 6ad20c32d7dd78e7
  cuda-tf2.6 x86_64 tools: 1d37334452b8527e
  cuda-tf2.6 x86_64 user_site: 39ec21995dbca741
  cuda-tf2.6 x86_64 verify: 8c63f21ab0278759
  jetson-tf1.15 aarch64 activate: 5dcd4276dcacde7a
  jetson-tf1.15 aarch64 bazel: fbc3a0f3011f2d0a
  jetson-tf1.15 aarch64 bazel-binary: 52b5f65ed62bf663
  jetson-tf1.15 aarch64 build_python: d1c1a17317a2df2a
  jetson-tf1.15 aarch64 generation: 49b24fc9a6c456f4
  jetson-tf1.15 aarch64 hdf5: 5117c8748a0a447b
  jetson-tf1.15 aarch64 hdf5-libraries: e6641d846a992ccd
  jetson-tf1.15 aarch64 jdk: c0a0194e30b2ebe7
  jetson-tf1.15 aarch64 libraries: 621da487e5a36a8b
  jetson-tf1.15 aarch64 packages: 6823715d43da914d
  jetson-tf1.15 aarch64 python: 2984b512aaf6f60e
  jetson-tf1.15 aarch64 switch: e386b6dd382c849b
  jetson-tf1.15 aarch64 tensorflow: 91be0813b16cc25b
  jetson-tf1.15 aarch64 tensorflow-wheel: 770883dd4f8c85e6
  jetson-tf1.15 aarch64 tools: b7467a19b902dbd5
  jetson-tf1.15 aarch64 user_site: 7b3aba357c8812df
  jetson-tf1.15 aarch64 verify: 9cf9d6a49a344e47
  jetson-tf1.15 aarch64 wheel-h5py: 22f593eece5c046b
  jetson-tf1.15 x86_64 activate: 5dcd4276dcacde7a
  jetson-tf1.15 x86_64 bazel: 46a85b24275747fe
  jetson-tf1.15 x86_64 bazel-binary: 2013c98245c03b07
  jetson-tf1.15 x86_64 build_python: f17cf65e4c1305c2
  jetson-tf1.15 x86_64 generation: 704d2e36f5943b6a
  jetson-tf1.15 x86_64 hdf5: f9f18d089d78363e
  jetson-tf1.15 x86_64 hdf5-libraries: 81f841c52fed32e3
  jetson-tf1.15 x86_64 jdk: ffab4a52526126f8
  jetson-tf1.15 x86_64 libraries: ea104b52cfb3ae7a
  jetson-tf1.15 x86_64 packages: 6d53a2054ca850b4
  jetson-tf1.15 x86_64 python: 9237b55834c92a94
  jetson-tf1.15 x86_64 switch: d4e8e02cc8428172
  jetson-tf1.15 x86_64 tensorflow: 89de3b28d55f2d5c
  jetson-tf1.15 x86_64 tensorflow-wheel: f101e3883ccc854c
  jetson-tf1.15 x86_64 tools: 1d37334452b8527e
  jetson-tf1.15 x86_64 user_site: 39ec21995dbca741
  jetson-tf1.15 x86_64 verify: 8406bf2d9495228e
  jetson-tf1.15 x86_64 wheel-h5py: 2d51b6a5e308f197
